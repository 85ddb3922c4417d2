import fc from "fast-check";
import { expect, test } from "vitest";
import { checkContract } from "../../src/contract/check.ts";
import { markdownOf } from "../../src/contract/markdown-write.ts";
import { parseVhosts } from "../../src/contract/read.ts";
import { reportJson, reportSuites } from "../../src/contract/report-data.ts";
import { InputError } from "../../src/messages/errors.ts";
import { contractLines } from "../../src/ui/contract.ts";
import { bind, check, exchange, PROMO, policy, queue, source, TO_EXCHANGE } from "./support.ts";

const RUNS = Number(process.env.KEEL_RUNS ?? 200);

const HANDWRITTEN = `# 推广中台绑定表

| 交换机 | 类型 | Binding Key | 队列 | 负责人 |
|:--|:--|:--|:--|--|
| ex.order.direct | Direct | pay.ok | q.order.pay | 小胖 |
| | | ship.ok | q.order.ship | |

| ex.mkt.fanout | fanout | ignored | q.mkt.sms、q.mkt.mail，q.mkt.push | |
| \`ex.log.topic\` | topic | \\*.error | q.log.errors | |
| ex.log.topic | topic | \`order.#\` | q.log.order | |
`;

const RICH = {
  vhosts: [{ name: "promo" }],
  exchanges: [...PROMO.exchanges, exchange("hdr", "headers", { "alternate-exchange": "ex.mkt.fanout" })],
  queues: [...PROMO.queues, queue("retry", { "x-dead-letter-exchange": "ex.log.topic", "x-message-ttl": 5 })],
  bindings: [
    ...PROMO.bindings,
    bind("hdr", "retry", "", { arguments: { "x-match": "any", a: 1 } }),
    bind("ex.log.topic", "hdr", "#", TO_EXCHANGE),
  ],
  policies: [policy("dlx", "^q\\.(order|log)", { "dead-letter-exchange": "ex.mkt.fanout" }, 2)],
};

test("a handwritten table, a snapshot and a scenario say the same as definitions", async () => {
  const steps = [
    ...PROMO.exchanges.map(({ name, type }) => `  - exchange: { name: ${name}, type: ${type} }`),
    ...PROMO.queues.map(({ name }) => `  - queue: { name: ${name} }`),
    ...PROMO.bindings.map(
      (row) => `  - bind: { source: ${row.source}, queue: ${row.destination}, key: "${row.routing_key}" }`,
    ),
  ];
  for (const other of [
    HANDWRITTEN,
    HANDWRITTEN.replaceAll("\n", "\r\n"),
    PROMO.bindings,
    `steps:\n${steps.join("\n")}`,
  ]) {
    expect(await check(other, PROMO)).toMatchObject({ ok: true, size: { exchanges: 3, queues: 7, bindings: 7 } });
  }
});

test.each([
  ["| exchange | queue |\n|-|-|\n| x | q |", 1, "no key column"],
  ["| exchange | key | queue |\n|-|-|-|\n| x | a|b | q |", 3, "more cells"],
  ["| exchange | key | queue |\n|-|-|-|\n| x | a, b | p, q |", 3, "several"],
  ["| exchange | key | queue |\n|-|-|-|\n| x | a | |", 3, "missing"],
  ['{\n"users": [{"password": "hunter2"},\n]}', 3, "not valid JSON"],
  ['{"bindings": [\n{"source": "x", "destination": "q", "routingKey": "a"}]}', 2, "routing_key"],
])("bad input names its line and cause: %j", async (text, line, cause) => {
  const error = await parseVhosts(text, "table").catch((thrown) => thrown);
  expect(error.place.line).toBe(line);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain("hunter2");
});

const AWKWARD = [..."ab|`\\\"' *#,-\n\t\0订｜<>", "<!--", "-->", "```", "\u2028", "😀", "yes", "null"];
const text = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 5 });

test("whatever the names, a written table reads back the same", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(text, { minLength: 7, maxLength: 7 }),
      fc.constantFrom("zh", "en"),
      async ([vhost, x, q, key, name, value, pattern], lang) => {
        const table = { [name]: value };
        const original = await source({
          vhosts: [{ name: vhost }],
          exchanges: [exchange(x, "headers", table, { internal: true })],
          queues: [queue(q, table, { auto_delete: true })],
          bindings: [bind(x, q, key, { arguments: table }), bind(x, x, key, TO_EXCHANGE)],
          policies: [policy(name, pattern, table, -1)],
        });
        const written = markdownOf(original.vhosts, lang).join("\n");
        const again = { label: "again", vhosts: await parseVhosts(written, "table.md") };
        expect(again.vhosts.map((each) => each.name)).toEqual([vhost]);
        expect(checkContract(original, again).vhosts[0].comparison.drift).toEqual([]);
        expect(markdownOf(again.vhosts, lang).join("\n")).toBe(written);
      },
    ),
    { numRuns: RUNS },
  );
});

/** Either a clear refusal, or a report in every form. Returns which. */
async function outcomeOf(content, file) {
  try {
    const [damaged, whole] = [{ label: file, vhosts: await parseVhosts(content, file) }, await source(RICH)];
    markdownOf(damaged.vhosts, "en");
    for (const sides of [[damaged], [whole, damaged], [damaged, whole]]) {
      const report = checkContract(sides[0], sides[1]);
      const output = JSON.stringify([
        contractLines(report, "en"),
        reportJson(report, "zh"),
        reportSuites(report, "en"),
      ]);
      expect(output).not.toMatch(/undefined|\[object/);
    }
    return "read";
  } catch (error) {
    if (error instanceof InputError) return "refused";
    throw error;
  }
}

test("fuzzed Markdown is read or refused", async () => {
  const samples = [HANDWRITTEN, markdownOf((await source(RICH)).vhosts, "en").join("\n")];
  const edits = fc.array(fc.tuple(fc.nat(3000), fc.nat(12), text), { minLength: 1, maxLength: 3 });
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), fc.noBias(edits), async (sample, list) => {
      const damage = (whole, [at, cut, put]) =>
        whole.slice(0, at % whole.length) + put + whole.slice((at % whole.length) + cut);
      outcomes.add(await outcomeOf(list.reduce(damage, sample), "table.md"));
    }),
    { numRuns: RUNS },
  );
  expect(outcomes.size).toBe(2);
});

test("fuzzed definitions are read or refused", async () => {
  const slots = (value) =>
    typeof value === "object" && value ? Object.keys(value).flatMap((key) => [[value, key], ...slots(value[key])]) : [];
  const names = ["", "hdr", "retry", "topic", "x-random", "exchange", "amq.topic", "__proto__", "constructor", "#.#.#"];
  const value = fc.oneof(
    fc.constantFrom(undefined, ...names),
    fc.constantFrom(...names),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.noBias(fc.nat(999)), value), { minLength: 1, maxLength: 3 }),
      async (edits) => {
        const damaged = structuredClone(RICH);
        const places = slots(damaged);
        for (const [at, put] of edits) places[at % places.length][0][places[at % places.length][1]] = put;
        outcomes.add(await outcomeOf(JSON.stringify(damaged), "definitions.json"));
      },
    ),
    { numRuns: RUNS },
  );
  expect(outcomes.size).toBe(2);
});
