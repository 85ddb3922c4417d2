import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { engineRunner } from "../../src/broker/engine-runner.ts";
import { InputError } from "../../src/messages/errors.ts";
import { parseScenario } from "../../src/scenario/load.ts";
import { RECORDED } from "../support/recorded.ts";

const FIRST = "steps:\n  - queue: { name: q }\n";

test.each([
  ["  - pubish: { key: a }", "publish"],
  ["  - publish: { routing_key: a }", "routing_key"],
  ['  - queue: { name: "" }', "empty"],
  ['  - queue: { name: "a\\nb" }', "line break"],
  ["  - queue: { name: amq.rabbitmq.reply-to }", "reply-to"],
  [`  - publish: { key: ${"订".repeat(86)} }`, "255"],
  ["  - bind: { source: x }", "queue"],
  ["  - publish: { mandatory: maybe }", "mandatory"],
  ["  - bind: { source: x, queue: q, key: *.error }", "quot"],
  ["  - { purge: { queue: q }, wait: { ms: 1 } }", "one"],
])("%s is refused with its line", (step, cause) => {
  const parse = () => parseScenario(FIRST + step, "s.yaml");
  expect(parse).toThrow(/^s\.yaml:3: /);
  expect(parse).toThrow(cause);
});

test("an ack of a message that is not held names its line", async () => {
  const scenario = parseScenario(`${FIRST}  - consume: { consumer: c, queue: q }\n  - ack: { consumer: c, body: m }`);
  await expect(engineRunner().run(scenario)).rejects.toMatchObject({ exitCode: 2, place: { line: 4 } });
});

test("text is read as typed, and header values keep their type", () => {
  const [step] = parseScenario("- publish: { key: 1.10, body: 007, headers: { a: 1, b: 1.0, c: '1' } }").steps;
  expect(step).toMatchObject({ key: "1.10", body: "007", headers: { a: 1, b: { "!": "double", value: 1 }, c: "1" } });
});

test.each([
  ["deep nesting", `steps: ${"[".repeat(100_000)}`],
  ["an alias of itself", "steps: &a [*a]"],
  [
    "an alias bomb",
    `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`,
  ],
])("%s is refused", (_name, text) => {
  expect(() => parseScenario(text)).toThrow(InputError);
});

test("a damaged scenario gives a result or a user's error", async () => {
  const texts = RECORDED.map(({ steps }) => stringify({ steps }));
  const junk = fc.constantFrom(
    ..."{}[]:,-#*&!|>'\"\t\n%@`?",
    "",
    " ",
    "null",
    "1e999",
    "-1",
    "<<: ",
    "__proto__",
    "\0",
    "!!binary ",
    "!!set ",
    "\n---\n",
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), junk), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...texts), edits, async (text, changes) => {
    const damaged = changes.reduce(
      (each, [at, cut, put]) => each.slice(0, at % each.length) + put + each.slice((at % each.length) + cut),
      text,
    );
    try {
      await engineRunner().run(parseScenario(damaged));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  await fc.assert(property, { numRuns: Number(process.env.KEEL_FUZZ_RUNS ?? 500) });
});
