import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rulesFor } from "../../src/engine/rules.ts";
import { publish } from "../../src/engine/steps.ts";
import { float } from "../../src/engine/values.ts";
import { explainInTopology } from "../../src/explain/explanation.ts";
import { answer } from "../../src/explain/question.ts";
import { readTypedTable } from "../../src/explain/typed-table.ts";
import { keel, scratch } from "../support/cli.ts";
import { RECORDED } from "../support/recorded.ts";
import { topology, WORDS } from "../support/topologies.ts";

const explain = (args, cwd) => keel(["explain", ...args, "--lang", "en"], { cwd });
const json = async (args, cwd) => JSON.parse((await explain([...args, "--json"], cwd)).stdout);

describe("one pattern and one key", () => {
  test("a miss lines the words up, gives the rule and exits 0", async () => {
    const { code, stdout } = await explain(["order.*.error", "order.pay.retry.error"]);
    expect(code).toBe(0);
    expect(stdout.split("\n").slice(0, 5)).toEqual([
      "binding key   order  *           error",
      "routing key   order  pay  retry  error",
      "              ✓      ✓    ✗      ✓",
      "",
      "✗ No match: word 3, `retry`, is one too many (`*` takes exactly one word).",
    ]);
    expect(stdout).toContain("`order.#.error` matches this key");
  });

  test("Chinese words stay above each other", async () => {
    const { stdout } = await keel(["explain", "订单.*.错误", "订单.支付宝.错误"]);
    expect(stdout).toContain("订单  *       错误\nrouting key   订单  支付宝  错误\n              ✓     ✓       ✓");
  });

  test.each([
    [["#", ""], true],
    [["*", ""], false],
    [["a.*", "a.b", "--type", "direct"], false],
    [["report.json", "report.json"], true],
    [["1", "1"], true],
  ])("%j matches: %s", async (args, matches) => expect(await json(args)).toMatchObject({ matches }));
});

describe("one message through a topology", () => {
  const definitions = {
    vhosts: [{ name: "shop" }],
    exchanges: [
      { vhost: "shop", name: "orders", type: "topic" },
      { vhost: "shop", name: "spare", type: "direct" },
    ],
    queues: [{ vhost: "shop", name: "paid", arguments: { "x-queue-type": "quorum" } }],
    bindings: [
      ["orders", "paid", "stock.low.#"],
      ["orders", "paid", "order.*.paid"],
      ["orders", "ghost", "refund.#"],
      ["spare", "paid", "odd"],
    ].map(([source, destination, routing_key]) => ({
      vhost: "shop",
      source,
      destination,
      destination_type: "queue",
      routing_key,
    })),
    policies: [
      {
        vhost: "shop",
        name: "ae",
        pattern: "^orders$",
        "apply-to": "exchanges",
        definition: { "alternate-exchange": "spare" },
      },
    ],
  };
  const cwd = scratch({ "d.json": JSON.stringify(definitions), "bad.yaml": "steps:\n  - queue: { nome: a }\n" });

  test("a lab opens on the message that the chapter is about", async () => {
    expect(await json(["01"])).toMatchObject({ message: { key: "order.pay.retry.error" }, queues: ["lab.i.hash"] });
  });

  test("a rejected message is followed to its dead-letter queue, or said to be lost", async () => {
    const afterwards = async (name) => (await json(["05", "--experiment", name])).afterwards;
    expect(await afterwards("x-death")).toMatchObject({
      sightings: [{ name: "worker" }, { name: "lab.xd.3" }],
      lostByRejection: [],
    });
    expect(await afterwards("missing-dlx")).toMatchObject({ lostByRejection: ["orders.create"] });
  });

  test("an alternate exchange that a policy sets is followed", async () => {
    const report = await json(["d.json", "odd"], cwd);
    expect(report).toMatchObject({ fate: "queued", queues: ["paid"] });
    expect(report.hops).toMatchObject([{ exchange: "orders", alternate: { name: "spare" } }, { exchange: "spare" }]);
  });

  test("a drop names the nearest binding, and mandatory makes it a return", async () => {
    expect((await explain(["d.json", "order.x.payd"], cwd)).stdout).toMatch(
      /Dropped.*\n {2}Nearest binding: orders: order\.\*\.paid -> paid/,
    );
    expect(await json(["d.json", "order.x.payd", "--mandatory"], cwd)).toMatchObject({ fate: "returned" });
  });

  test("a matching binding to a queue that nobody declared is named", async () => {
    expect((await json(["d.json", "refund.x"], cwd)).unmade).toMatchObject([{ binding: { destination: "ghost" } }]);
  });

  test("a misspelt exchange is refused, with the right name", async () => {
    expect((await explain(["d.json", "a", "-e", "order"], cwd)).stdout).toMatch(/404.*\n.*Did you mean `orders`/);
  });

  test.each([
    [[], "Give a binding key"],
    [["a", "b", "c"], "double quotes"],
    [["a", "字".repeat(86)], "255 bytes"],
    [["01", "--experiment", "topik"], "`topic`"],
    [["01", "--step", "1"], "not a publish"],
    [["01", "-H", "type"], "name=value"],
    [["nothing.yaml"], "no such file"],
    [["bad.yaml"], "bad.yaml:2"],
    [["d.json"], "--key"],
    [["d.json", "a", "--svg", "bad.yaml"], "will not overwrite"],
  ])("%j is a bad call", async (args, words) => {
    expect(await explain(args, cwd)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect(readFileSync(join(cwd, "bad.yaml"), "utf8")).toContain("nome");
  });

  test("the bindings marked as matching are exactly those that lead to the queues reached", () => {
    const key = fc.array(fc.constantFrom(...WORDS), { maxLength: 3 }).map((words) => words.join("."));
    const headers = fc.constantFrom({}, { k: 1 }, { k: "1", j: 1 }, { CC: ["a.b"] });
    fc.assert(
      fc.property(topology, key, headers, (topology, key, headers) => {
        const { journey } = explainInTopology(topology, publish({ exchange: "x1", key, headers }), rulesFor());
        const marked = journey.hops
          .flatMap(({ attempts }) => attempts)
          .filter(({ binding, verdict }) => verdict.matches && binding.to === "queue");
        expect(new Set(marked.map(({ binding }) => binding.destination))).toEqual(new Set(journey.queues));
      }),
      { numRuns: 1000 },
    );
  });

  test("returns and refusals agree with what a real broker recorded", async () => {
    let compared = 0;
    for (const { scenario, rabbitmq, expect: recorded } of RECORDED) {
      for (const [index, { verb }] of scenario.steps.entries()) {
        if (verb !== "publish") continue;
        const step = index + 1;
        const { journey } = await answer({ label: "", parts: [{ name: "", scenario }] }, { step }, rulesFor(rabbitmq));
        expect(journey.fate === "returned").toBe(recorded.returned.some((each) => each.step === step));
        expect(journey.refusal?.code).toBe(recorded.errors.find((each) => each.step === step)?.code);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(500);
  });
});

test.each([
  ["a=1, b='1' c=1.0", { a: 1, b: "1", c: float(1) }],
  ["类型＝报表，格式＝“p d f”", { 类型: "报表", 格式: "p d f" }],
  ["{'ok': True, 'CC': ['a', 'b']}", { ok: true, CC: ["a", "b"] }],
  ["id=007", { id: "007" }],
])("headers typed as %s", (typed, table) => expect(readTypedTable(typed)).toEqual(table));
