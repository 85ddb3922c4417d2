import type { Rules } from "../engine/rules.ts";
import type { Topology } from "../engine/topology.ts";
import type { Problem } from "../messages/errors.ts";
import type { Text } from "../messages/text.ts";
import type { Observation } from "../scenario/observation.ts";
import type { Scenario } from "../scenario/scenario.ts";

export const LAB_VHOST = "/lab";

/** The broker flags of a command. */
export interface BrokerRequest {
  /** `auto`, `container`, `local`, `sim` or an AMQP URL. */
  broker: string;
  image?: string;
  /** The rules for the engine. Beside a real broker it follows that broker's version. */
  rabbitmq?: string;
  /** Remove keel's broker afterwards. */
  rm?: boolean;
}

/** Shows slow work, such as a pull or a boot, for as long as it takes. `update` adds a changing detail. */
export type Progress = <T>(label: Text, work: (update: (detail: string) => void) => Promise<T>) => Promise<T>;

/** How to reach a real broker. Both URLs carry the password, so they are never printed. */
export interface Endpoints {
  amqpUrl: string;
  /** The management plugin's address, without `/api`. */
  managementUrl: string;
}

/** A broker that keel started, held by this process alone until it is released. */
export interface OwnBroker extends Endpoints {
  kind: "container" | "local";
  /** Runs `rabbitmqctl` and returns what it printed. Throws a `BrokerError` if it fails. */
  ctl(args: string[]): Promise<string>;
  /** Stops cleanly and starts again on the same data and ports. Resolves once clients can connect. */
  restart(): Promise<void>;
  release(): Promise<void>;
}

/** What really produced a result. For `sim` the version is that of the rules. */
export interface BrokerInfo {
  kind: "sim" | "container" | "local" | "url";
  version: string;
}

/** Runs scenarios on whichever broker was to be had. */
export interface Runner {
  info: BrokerInfo;
  /** The engine's rules for this broker. */
  rules: Rules;
  /** Why `auto` passed over each better kind of broker. */
  passedOver: Problem[];
  /** Why this broker cannot run the scenario, if it cannot: a restart on a URL, HTTP without the plugin. */
  cannotRun(scenario: Scenario): Text | undefined;
  /**
   * Runs as on an empty vhost. With `keep`, keel's own broker runs it in `/lab` and leaves its topology there;
   * otherwise nothing is left behind.
   */
  run(scenario: Scenario, options?: { keep?: boolean }): Promise<Observation>;
  /** The topology that the runs with `keep` built, as the broker reports it. Undefined without the management plugin. */
  topology(): Promise<Topology | undefined>;
}
