/** What differs between RabbitMQ versions. */
export interface Rules {
  version: string;
  /** How many `#` words a topic binding may hold. */
  maxHashWords: number;
  unknownExchangeTypeCode: 406 | 503;
  refusesTransientQueues: boolean;
  refusesMasterLocator: boolean;
  refusesQueueVersion1: boolean;
  checksQueueMode: boolean;
  /** Whether a classic queue takes `x-queue-leader-locator`. */
  knowsLeaderLocator: boolean;
  /** From 3.13.4, `x-max-priority: 0` acts as 1: a message with any priority overtakes one with none. */
  lowestMaxPriority: 0 | 1;
  /** True under Khepri, the metadata store of a new node from 4.2. Mnesia forgets them at a restart. */
  keepsTransientExchanges: boolean;
  /** A lost channel marks the message itself, so the mark outlives dead-lettering and restarts. */
  remembersFailedDeliveries: boolean;
  /** A bug of 4.3.0: an empty binding key catches the empty key on every topic exchange. */
  leaksEmptyTopicKey: boolean;
}

export const COURSE_VERSION = "4.3.6";

export function isVersion(text: string): boolean {
  return /^[3-9]\.\d+(\.\d+([-+.].*)?)?$/.test(text);
}

/** A version without a patch number means the newest of its series. */
export function rulesFor(version: string = COURSE_VERSION): Rules {
  const [major = 0, minor = 0, patch = 999] = version.split(".").map((part) => Number.parseInt(part, 10));
  const from = (x: number, y: number, z: number): boolean => (major - x || minor - y || patch - z) >= 0;
  return {
    version,
    maxHashWords: from(4, 3, 5) ? 2 : Number.POSITIVE_INFINITY,
    unknownExchangeTypeCode: from(3, 13, 1) ? 406 : 503,
    refusesTransientQueues: from(4, 3, 0),
    refusesMasterLocator: from(4, 3, 0),
    refusesQueueVersion1: from(4, 3, 0),
    knowsLeaderLocator: from(4, 0, 0),
    checksQueueMode: !from(4, 3, 0),
    lowestMaxPriority: from(3, 13, 4) ? 1 : 0,
    keepsTransientExchanges: from(4, 2, 0),
    remembersFailedDeliveries: from(4, 3, 0),
    leaksEmptyTopicKey: from(4, 3, 0) && !from(4, 3, 1),
  };
}
