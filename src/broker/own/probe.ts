import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type BrokerRecord, clusterNameOf, LOOPBACK, USER } from "./record.ts";

const PROTOCOL_HEADER = "AMQP\x00\x00\x09\x01";
const EPMD_KILL_REQUEST = "\x00\x01k";
const PATIENCE_MS = 5000;

/** Whether this very broker accepts clients. RabbitMQ opens its AMQP port last, after its plugins. */
export function answers(record: BrokerRecord): Promise<boolean> {
  return replies(record.ports.amqp, PROTOCOL_HEADER, new RegExp(clusterNameOf(record)));
}

/** Call it only on a broker that has just answered, since it sends the password. */
export function hasDiskAlarm({ ports, password }: BrokerRecord): Promise<boolean> {
  const request = `GET /api/health/checks/alarms HTTP/1.0\r\nauthorization: Basic ${btoa(`${USER}:${password}`)}\r\n\r\n`;
  return replies(ports.management, request, /"resource":"disk/);
}

/** The port mapper says NO until it has noticed that its node is gone, and holds its port a moment after OK. */
export async function stopPortMapper(port: number): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while ((await replies(port, EPMD_KILL_REQUEST, /^(OK|NO)/)) && Date.now() < deadline) await sleep(20);
}

/** Whether whatever listens on a loopback port includes `expected` in its reply to `request`. */
function replies(port: number, request: string, expected: RegExp): Promise<boolean> {
  return new Promise((resolve) => {
    let reply = "";
    const socket = connect({ port, host: LOOPBACK, signal: AbortSignal.timeout(PATIENCE_MS) });
    socket.setEncoding("latin1").write(request, "latin1");
    socket.on("data", (text) => {
      reply += text;
      if (expected.test(reply) || reply.length > 2 ** 16) socket.destroy();
    });
    socket.on("error", () => {}).on("close", () => resolve(expected.test(reply)));
  });
}
