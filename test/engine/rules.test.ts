import { describe, expect, test } from "vitest";
import { engineRunner } from "../../src/broker/engine-runner.ts";
import { parseScenario } from "../../src/scenario/load.ts";

const run = (steps, version) => engineRunner(version).run(parseScenario(steps));
const bodies = (messages) => messages.map(({ body }) => body);

describe("what differs between versions", () => {
  const THREE_HASHES = `[{queue: {name: q}}, {bind: {source: amq.topic, queue: q, key: "#.#.a.#"}}]`;

  test.each([
    [THREE_HASHES, { "4.3.4": [], "4.3.5": [406], 4.3: [406] }],
    ["[{queue: {name: q, durable: false}}]", { "4.2.9": [], "4.3.0": [541] }],
    ["[{queue: {name: q, arguments: {x-queue-version: 1}}}]", { "4.2.9": [], "4.3.0": [406] }],
    ["[{queue: {name: q, arguments: {x-queue-leader-locator: balanced}}}]", { "3.13.7": [406], "4.0.0": [] }],
    ["[{queue: {name: q, arguments: {x-queue-master-locator: random}}}]", { "4.2.9": [], "4.3.0": [541] }],
    ["[{exchange: {name: x, type: nonsense}}]", { "3.13.0": [503], "3.13.7": [406] }],
  ])("%s", async (steps, codes) => {
    for (const [version, expected] of Object.entries(codes)) {
      expect(
        (await run(steps, version)).errors.map(({ code }) => code),
        version,
      ).toEqual(expected);
    }
  });

  test("x-max-priority: 0 acts as 1 from 3.13.4", async () => {
    const steps = `
      - queue: { name: q, arguments: { x-max-priority: 0 } }
      - publish: { key: q, body: none }
      - publish: { key: q, body: one, priority: 1 }
      - publish: { key: q, body: nine, priority: 9 }`;
    expect(bodies((await run(steps, "3.13.3")).queues.q)).toEqual(["none", "one", "nine"]);
    expect(bodies((await run(steps)).queues.q)).toEqual(["one", "nine", "none"]);
  });

  test("from 4.3 a failed delivery marks a dead letter as redelivered", async () => {
    const steps = `
      - queue: { name: dead }
      - queue: { name: q, arguments: { x-dead-letter-exchange: "", x-dead-letter-routing-key: dead } }
      - publish: { key: q, body: m }
      - consume: { consumer: first, queue: q }
      - crash: { consumer: first }
      - consume: { consumer: second, queue: q }
      - nack: { consumer: second, body: m, requeue: false }`;
    expect((await run(steps, "4.2.5")).queues.dead).toMatchObject([{ redelivered: false }]);
    expect((await run(steps, "4.3.6")).queues.dead).toMatchObject([{ redelivered: true }]);
  });

  test("only 4.3.0 lets an empty binding key catch another exchange's messages", async () => {
    const steps = `
      - exchange: { name: other, type: topic }
      - queue: { name: q, bindings: [{ source: amq.topic }] }
      - publish: { exchange: other, body: m }`;
    expect(bodies((await run(steps, "4.3.0")).queues.q)).toEqual(["m"]);
    expect((await run(steps, "4.3.1")).queues.q).toEqual([]);
  });
});

test.each([
  ["- queue: { name: q, arguments: { x-queue-type: quorum } }", "x-queue-type: quorum"],
  ["- queue: { name: q, arguments: { x-queue-type: stream } }", "x-queue-type: stream"],
  ["- queue: { name: q, arguments: { x-single-active-consumer: true } }", "x-single-active-consumer"],
  ["- exchange: { name: x, type: x-consistent-hash }", "x-consistent-hash"],
  ["[{queue: {name: q, arguments: {x-expires: 50}}}, {wait: {ms: 60}}]", "x-expires"],
])("what is not modelled is refused by name: %s", async (steps, name) => {
  await expect(run(steps)).rejects.toThrow(name);
});

test("a multiple nack dead-letters the highest priority first", async () => {
  const { queues } = await run(`
    - queue: { name: dead, bindings: [{ source: amq.fanout }] }
    - queue: { name: q, arguments: { x-max-priority: 5, x-dead-letter-exchange: amq.fanout } }
    - consume: { consumer: c, queue: q }
    - publish: { key: q, bodies: [low1, low2] }
    - publish: { key: q, body: high, priority: 2 }
    - nack: { consumer: c, body: high, multiple: true, requeue: false }`);
  expect(bodies(queues.dead)).toEqual(["high", "low1", "low2"]);
});

test("a wait of weeks costs nothing, and expires what is due", async () => {
  const { queues } = await run(`
    - queue: { name: q, arguments: { x-message-ttl: 2000000000 } }
    - publish: { key: q, body: old }
    - wait: { ms: 1999999999 }
    - publish: { key: q, body: new }
    - wait: { ms: 1 }`);
  expect(bodies(queues.q)).toEqual(["new"]);
});

test("a scenario that would loop for ever stops with its line", async () => {
  const full = "x-max-length: 0, x-dead-letter-exchange: amq.fanout";
  const queues = Array.from(
    { length: 12 },
    (_, n) => `- queue: { name: q${n}, arguments: { ${full} }, bindings: [{ source: amq.fanout }] }`,
  );
  const steps = [...queues, "- publish: { exchange: amq.fanout }"].join("\n");
  await expect(run(steps)).rejects.toMatchObject({ exitCode: 2, place: { line: 13 } });
});

test("an alarm holds publishes until the last one clears", async () => {
  const observed = await run(`
    - queue: { name: q }
    - alarm: { raise: memory }
    - alarm: { raise: disk }
    - publish: { key: q, body: m, confirm: false }
    - alarm: { clear: memory }
    - inspect: { queue: q }
    - alarm: { clear: disk }`);
  expect(observed).toMatchObject({
    blocked: [{ step: 4, reason: "low on disk & memory" }],
    inspections: [{ ready: 0 }],
    unblocked: [{ step: 7 }],
    confirmed: [{ step: 4, during: 7 }],
    queues: { q: [{ body: "m" }] },
  });
});
