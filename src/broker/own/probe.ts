import { connect } from "node:net";
import { type BrokerRecord, clusterNameOf, LOOPBACK } from "./record.ts";

const PROTOCOL_HEADER = "AMQP\x00\x00\x09\x01";
const PATIENCE_MS = 5000;

/** Whether this very broker accepts clients. RabbitMQ opens its AMQP port last, after its plugins. */
export function answers(record: BrokerRecord): Promise<boolean> {
  return replies(record.ports.amqp, PROTOCOL_HEADER, clusterNameOf(record));
}

/** Whether whatever listens on a loopback port includes `expected` in its reply to `request`. */
export function replies(port: number, request: string, expected: string): Promise<boolean> {
  return new Promise((resolve) => {
    let reply = "";
    const socket = connect({ port, host: LOOPBACK, signal: AbortSignal.timeout(PATIENCE_MS) });
    socket.setEncoding("latin1").write(request, "latin1");
    socket.on("data", (text) => {
      reply += text;
      if (reply.includes(expected) || reply.length > 2 ** 16) socket.destroy();
    });
    socket.on("error", () => {}).on("close", () => resolve(reply.includes(expected)));
  });
}
