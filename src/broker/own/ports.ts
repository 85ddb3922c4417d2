import getPort, { clearLockedPorts } from "get-port";
import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import { digest, type Home } from "./home.ts";
import { type Kind, LOOPBACK, type Ports } from "./record.ts";

/** Clear of RabbitMQ's usual ports, which the user's own node may want later, and of those for outgoing connections. */
const FIRST = 16_000;
const SLOTS = 2000;

/** The management port lies 10000 above AMQP, as in RabbitMQ's defaults, where `--broker amqp://…` looks for it. */
function portsAt(slot: number): Ports {
  const amqp = FIRST + (slot % SLOTS) * 3;
  return { amqp, management: amqp + 10_000, distribution: amqp + 1, epmd: amqp + 2 };
}

/** The same ports as before where they are free, so that what a student pasted keeps working. */
export async function freePorts(home: Home, kind: Kind, earlier?: Ports): Promise<Ports> {
  const first = Number.parseInt(digest(home.id + kind), 16);
  // Windows reserves whole ranges for Hyper-V, so the steps are long.
  const others = Array.from({ length: 100 }, (_, step) => portsAt(first + step * 101));
  for (const ports of earlier ? [earlier, ...others] : others) {
    clearLockedPorts();
    const free = await Promise.all(
      Object.values(ports).map(async (port) => (await getPort({ host: LOOPBACK, port })) === port),
    );
    if (free.every(Boolean)) return ports;
  }
  throw new BrokerError(ownText.noPorts);
}
