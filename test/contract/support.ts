import { checkContract } from "../../src/contract/check.ts";
import { parseVhosts } from "../../src/contract/read.ts";
import { vhostOf } from "../../src/contract/vhost.ts";

export const exchange = (name, type, table = {}, more = {}) => ({
  name,
  type,
  durable: true,
  arguments: table,
  ...more,
});
export const queue = (name, table = {}, more = {}) => ({ name, durable: true, arguments: table, ...more });
export const bind = (source, destination, routing_key = "", more = {}) => ({
  source,
  destination,
  destination_type: "queue",
  routing_key,
  arguments: {},
  ...more,
});
export const TO_EXCHANGE = { destination_type: "exchange" };
export const policy = (name, pattern, definition, priority = 0) => ({ name, pattern, definition, priority });

/** The course's promotion platform. */
export const PROMO = {
  exchanges: [
    exchange("ex.order.direct", "direct"),
    exchange("ex.mkt.fanout", "fanout"),
    exchange("ex.log.topic", "topic"),
  ],
  queues: ["order.pay", "order.ship", "mkt.sms", "mkt.mail", "mkt.push", "log.errors", "log.order"].map((name) =>
    queue(`q.${name}`),
  ),
  bindings: [
    bind("ex.order.direct", "q.order.pay", "pay.ok"),
    bind("ex.order.direct", "q.order.ship", "ship.ok"),
    ...["sms", "mail", "push"].map((name) => bind("ex.mkt.fanout", `q.mkt.${name}`, "ignored")),
    bind("ex.log.topic", "q.log.errors", "*.error"),
    bind("ex.log.topic", "q.log.order", "order.#"),
  ],
};

/** From Markdown or YAML text, or from definitions or a snapshot as data. */
export async function source(content) {
  const text = typeof content === "string" ? content : JSON.stringify(content, null, 1);
  return { label: "table", vhosts: await parseVhosts(text, "table") };
}

export async function check(contract, against, options) {
  const report = checkContract(await source(contract), against && (await source(against)), options);
  return { ...report, ...report.vhosts[0], ...report.vhosts[0].comparison };
}

export const ofTopology = (topology) => ({ label: "table", vhosts: [vhostOf({ name: undefined, ...topology })] });

export const promising = (...claims) => ({
  promises: { file: "promises", claims: claims.map((claim) => ({ every: "#", headers: {}, line: 1, ...claim })) },
});
