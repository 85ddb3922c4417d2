import fc from "fast-check";
import { expect, test } from "vitest";
import { publish } from "../../src/engine/steps.ts";
import { float } from "../../src/engine/values.ts";
import { parseScenario } from "../../src/scenario/load.ts";
import { writeScenario } from "../../src/scenario/write.ts";
import { RECORDED } from "../support/recorded.ts";

const TRICKY = [
  "",
  " ",
  "#",
  "*.error",
  "1.10",
  "01",
  "1e3",
  "0x1F",
  "no",
  "true",
  "null",
  "~",
  "-",
  "---",
  "<<",
  "a: b",
  "订单。支付",
  ".inf",
];
const text = fc.oneof(fc.constantFrom(...TRICKY), fc.string(), fc.string({ unit: "binary", maxLength: 20 }));
const name = text.filter((each) => !/[\r\n]/.test(each));
const queue = name.filter((each) => each !== "");
const tableOf = (values) =>
  fc.dictionary(
    text.filter((each) => each !== "!" && each !== "__proto__"),
    values,
    { maxKeys: 3, noNullPrototype: true },
  );
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    fc.boolean(),
    fc.constant(null),
    fc.maxSafeInteger(),
    fc.integer().map(float),
    fc.double({ min: -1e9, max: 1e9, noNaN: true, noInteger: true }),
    fc.array(tie("value"), { maxLength: 3 }),
    tableOf(tie("value")),
  ),
}));
const table = tableOf(value);
const [flag, kind] = [fc.boolean(), fc.constantFrom("queue", "exchange")];
const verb = (names, fields) =>
  fc.record({ verb: fc.constantFrom(...names.split(" ")), ...fields }, { noNullPrototype: true });
const settlement = { consumer: text, body: text, multiple: flag };
const message = {
  exchange: name,
  key: text,
  body: text,
  headers: table,
  mandatory: flag,
  persistent: flag,
  confirm: flag,
};
const options = { priority: fc.nat(255), expiration: fc.nat(), message_id: text, via: fc.constantFrom("amqp", "http") };
const step = fc.oneof(
  verb("exchange", { name, type: text, durable: flag, internal: flag, arguments: table }),
  verb("queue", { name: queue, durable: flag, arguments: table }),
  verb("bind unbind", { source: name, to: kind, destination: queue, key: text, arguments: table }),
  verb("delete", { kind, name: queue }),
  verb("purge", { queue }),
  fc.record({ ...message, ...options }, { requiredKeys: [] }).map(publish),
  verb("consume", { consumer: text, queue, prefetch: fc.nat(9), auto_ack: flag }),
  verb("ack", settlement),
  verb("nack", { ...settlement, requeue: flag }),
  verb("crash", { consumer: text }),
  verb("wait", { ms: fc.nat() }),
  verb("restart", {}),
  verb("alarm", { kind: fc.constantFrom("memory", "disk"), raised: flag }),
  verb("inspect", { queue, utilisation: flag }),
);

test("any steps are read back as they were written, one a line", () => {
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const read = parseScenario(Buffer.from(writeScenario(steps)).toString());
      expect(read.steps).toEqual(steps);
      expect(read.lines).toEqual(steps.map((_, index) => index + 2));
    }),
    { numRuns: 400 },
  );
});

test("every recorded case survives the round trip", () => {
  for (const { scenario } of RECORDED)
    expect(parseScenario(writeScenario(scenario.steps)).steps).toEqual(scenario.steps);
});

test("defaults are left out, and 1, 1.0 and '1' stay apart", () => {
  const steps = [publish({ exchange: "订单", key: "a.*", headers: { a: 1, b: float(1), c: "1" } })];
  expect(writeScenario(steps)).toBe(
    'steps:\n  - publish: { exchange: 订单, key: "a.*", headers: { a: 1, b: 1.0, c: "1" } }\n',
  );
});
