import { expect, test } from "vitest";
import { bind, check, exchange, PROMO, policy, queue } from "./support.ts";

const DLX = "x-dead-letter-exchange";
const DLK = "x-dead-letter-routing-key";

/** The platform with more rows. */
const promoWith = (more) => ({
  ...more,
  ...Object.fromEntries(Object.entries(PROMO).map(([list, rows]) => [list, [...rows, ...(more[list] ?? [])]])),
});
const boundQueue = (table, more = {}) => ({
  ...more,
  queues: [queue("q", table)],
  bindings: [bind("ex.log.topic", "q", "pay.*"), ...(more.bindings ?? [])],
});
const boundExchange = (type, table, binding = {}) => ({
  exchanges: [exchange("x", type, table)],
  bindings: [bind("x", "q.order.pay", "k", binding)],
});

test.each([
  ["the platform", {}, []],
  ["a built-in source", { bindings: [bind("amq.topic", "q.order.pay", "a.#")] }, []],
  [
    "a missing queue",
    { bindings: [bind("ex.log.topic", "q.gone", "a"), bind("ex.log.topic", "q.gone", "b")] },
    ["fault undeclared-queue"],
  ],
  ["a missing source", { bindings: [bind("ex.gone", "q.order.pay")] }, ["fault undeclared-exchange"]],
  ["a plugin's own exchange", { bindings: [bind("amq.rabbitmq.event", "q.order.pay", "#")] }, ["note system-exchange"]],
  [
    "a server-named queue",
    { queues: [queue("amq.gen-x", {}, { durable: false })], bindings: [bind("amq.topic", "amq.gen-x")] },
    [],
  ],
  [
    "a missing alternate",
    boundExchange("direct", { "alternate-exchange": "gone" }),
    ["fault undeclared-alternate-exchange"],
  ],
  [
    "a misspelt alternate",
    boundExchange("direct", { "x-alternate-exchange": "ex.mkt.fanout" }),
    ["note ignored-argument"],
  ],
  ["a missing dead-letter exchange", boundQueue({ [DLX]: "gone" }), ["fault undeclared-dead-letter-exchange"]],
  ["dead letters that a fanout takes", boundQueue({ [DLX]: "ex.mkt.fanout" }), []],
  ["a dead-letter key that is taken", boundQueue({ [DLX]: "ex.order.direct", [DLK]: "pay.ok" }), []],
  [
    "a dead-letter key that is not",
    boundQueue({ [DLX]: "ex.order.direct", [DLK]: "dead" }),
    ["fault dead-letters-dropped"],
  ],
  ["dead letters of which some are taken", boundQueue({ [DLX]: "ex.order.direct" }), ["note dead-letters-dropped"]],
  ["dead letters to a queue by name", boundQueue({ [DLX]: "", [DLK]: "q.order.pay" }), []],
  [
    "dead letters to a name that no queue has",
    boundQueue({ [DLX]: "", [DLK]: "q.gone" }),
    ["fault dead-letters-dropped"],
  ],
  [
    "a policy's missing exchange",
    boundQueue({}, { policies: [policy("p", "^q$", { "dead-letter-exchange": "gone" })] }),
    ["fault undeclared-dead-letter-exchange"],
  ],
  [
    "an argument that outranks it",
    boundQueue({ [DLX]: "ex.mkt.fanout" }, { policies: [policy("p", "^q$", { "dead-letter-exchange": "gone" })] }),
    ["note policy-target"],
  ],
  [
    "a policy that outranks it",
    boundQueue(
      {},
      {
        policies: [
          policy("p", "^q$", { "dead-letter-exchange": "gone" }),
          policy("top", "^q$", { "max-length": 1 }, 1),
        ],
      },
    ),
    ["note policy-target"],
  ],
  [
    "a policy that ties with it",
    boundQueue(
      {},
      { policies: [policy("a", "^q$", { "dead-letter-exchange": "gone" }), policy("b", "^q$", { "max-length": 1 })] },
    ),
    ["note policy-tie", "note undeclared-dead-letter-exchange"],
  ],
  [
    "a pattern that keel cannot match",
    { policies: [policy("p", "(?>a)", { "max-length": 1 })] },
    ["undecided policy-pattern"],
  ],
  ["mirroring", { policies: [policy("ha", ".*", { "ha-mode": "all" })] }, ["fault mirroring"]],
  ["order*", { bindings: [bind("ex.log.topic", "q.log.order", "order*")] }, ["note partial-wildcard"]],
  ["a full-width dot", { bindings: [bind("ex.log.topic", "q.log.order", "order。pay")] }, ["note look-alike"]],
  [
    "a wildcard on direct",
    { bindings: [bind("ex.order.direct", "q.order.pay", "pay.*")] },
    ["note wildcard-on-direct"],
  ],
  ["keys on a fanout", { bindings: [bind("ex.mkt.fanout", "q.order.pay", "sms")] }, ["note fanout-keys"]],
  [
    "any of nothing",
    boundExchange("headers", {}, { arguments: { "x-match": "any", "x-a": 1 } }),
    ["fault nothing-compared"],
  ],
  ["a bad x-match", boundExchange("headers", {}, { arguments: { "x-match": "ALL", a: 1 } }), ["fault refused"]],
  ["three hashes", { bindings: [bind("ex.log.topic", "q.log.order", "#.a.#.b.#")] }, ["fault refused"]],
  ["a time to live as text", boundQueue({ "x-message-ttl": "1000" }), ["fault refused"]],
  ["a second declaration that differs", { exchanges: [exchange("ex.log.topic", "direct")] }, ["fault refused"]],
  ["a plugin's type", boundExchange("x-consistent-hash", {}), ["note not-analysed"]],
  ["a queue that nobody bound", { queues: [queue("q.mkt.wecom")] }, ["note unbound-queue"]],
])("%s", async (_name, more, expected) => {
  const { findings, ok } = await check(promoWith(more));
  expect(findings.map(({ severity, kind }) => `${severity} ${kind}`)).toEqual(expected);
  expect(ok).toBe(expected.every((each) => each.startsWith("note")));
  for (const { line } of findings) expect(line).toBeGreaterThan(1);
});

test("refusals follow the version", async () => {
  const table = { queues: [queue("q", {}, { durable: false })], bindings: [bind("amq.topic", "q", "#.a.#.b.#")] };
  expect((await check(table)).findings).toHaveLength(2);
  expect((await check(table, undefined, { rabbitmq: "4.2.5" })).findings).toEqual([]);
});

test("a bare table cannot show that something is undeclared", async () => {
  expect((await check(PROMO.bindings)).findings).toEqual([]);
});

test("one vhost's queue does not serve another's binding", async () => {
  const { vhosts } = await check({
    queues: [queue("q", {}, { vhost: "a" })],
    bindings: [bind("amq.topic", "q", "#", { vhost: "b" })],
  });
  expect(vhosts.map(({ name, findings }) => [name, findings.map(({ kind }) => kind)])).toEqual([
    ["a", ["unbound-queue"]],
    ["b", ["undeclared-queue"]],
  ]);
});
