import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadLabs } from "../../src/course/lab.ts";
import { openSource } from "../../src/explain/source.ts";
import { asTyped } from "../../src/play/line.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { simulate } from "../../src/scenario/simulate.ts";
import { frameOf } from "../../src/ui/play-frame.ts";
import { Keyboard } from "../../src/ui/play-keys.ts";
import { width } from "../../src/ui/terminal.ts";
import { HOME, keel, scratch } from "../support/cli.ts";
import { moves, played, SHOP } from "./typing.ts";

process.env.KEEL_HOME = HOME;

const said = (playground) => playground.remarks.map(({ text }) => text.en).join("\n");
const frame = (playground, typed, view = {}) =>
  frameOf(playground, { typed, cursor: typed.length, page: 0, columns: 80, rows: 23, lang: "en", ...view });
const board = (...args) =>
  frame(...args)
    .panes.flatMap(({ lines }) => lines)
    .join("\n");

describe("what a step did", () => {
  const lost = "and is lost: the queue has no dlx";
  test.each([
    [["queue q ttl=5s", "q", "wait 4999"], "step 3  wait: { ms: 4999 }"],
    [["queue q ttl=5s", "q", "wait 5s"], `m1: expired in q, ${lost}`],
    [["queue q", "q --ttl 0"], `m1: Routed to q\nm1: expired in q, ${lost}`],
    [["queue q max=1", "q", "q"], `m2: Routed to q\nm1: over the length limit of q, ${lost}`],
    [
      ["queue q ttl=1s dlx=x", "q", "wait 1s"],
      "m1: expired in q, and is lost: the dead-letter exchange x does not exist",
    ],
    [
      ["queue d", 'queue q dlx="" dlk=d', "q", "consume q", "nack --requeue=false"],
      "m1: rejected in q, and dead-lettered to d",
    ],
    [["queue q", "q", "consume", "nack"], "m1: delivered to consumer c1 (redelivered)"],
    [["queue q", "q", "consume --auto-ack"], "m1: delivered to consumer c1"],
    [["queue q", "q", "q --persistent", "restart"], "m1: lost from q (it takes --persistent and a durable queue)"],
    [
      ["queue q", "consume prefetch=1", "q", "q", "q --ttl=1s", "wait 2s", "ack"],
      `m1: acknowledged, and removed from q\nm3: expired in q, ${lost}\nm2: delivered to consumer c1`,
    ],
  ])("%j", (lines, words) => expect(said(played(lines))).toBe(words));
});

test.each([
  ["bnd 商城 告警", "Did you mean `bind`?"],
  ["bind 商城 告 a", "Did you mean `告警`?"],
  ["bind 商城", "Write: bind EXCHANGE"],
  ["bind 商城 告警 #.#.#", "406"],
  ["exchange x topik", "Did you mean `topic`?"],
  ["queue q tll=5s", "Did you mean `ttl`?"],
  ["queue q x-queue-type=quorum", "does not model"],
  [`queue ${"长".repeat(86)}`, "255"],
  ["a --mandatroy", "Did you mean `--mandatory`?"],
  ["unbind 商城 告警 other", "no such binding"],
  ["wait soon", "5s"],
  [`a --body=${"x".repeat(2000)}`, "2000 characters"],
  ["ack", "No message is waiting"],
])("%s is explained and changes nothing", (line, words) => {
  const playground = played([...SHOP, line]);
  expect(said(playground)).toContain(words);
  expect(playground.steps).toHaveLength(SHOP.length);
});

test("any name can be typed", () => {
  const name = fc.string({ unit: fc.constantFrom(..."a队 \"'\\=-[]{}“”#"), minLength: 1 });
  fc.assert(
    fc.property(name, (name) => played([`queue ${asTyped(name)}`]).steps[0]?.name === name),
    { numRuns: 300 },
  );
});

test("no line crashes it, whether typed or entered", () => {
  const word = fc.constantFrom(
    ...'exchange queue bind unbind delete consume ack nack wait use 商城 告警 topic -- --ttl --priority=999 = a= " { } [ CC=1 __proto__=1 !=1 1e99 9999999999h constructor'.split(
      " ",
    ),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      const playground = played([], { label: "", parts: [{ name: "", scenario: { steps: shop } }] });
      expect(frame(playground, words.join(" "))).toBeDefined();
      playground.enter(words.join(" "));
      expect(() => simulate(playground.steps)).not.toThrow();
    }),
    { numRuns: 500 },
  );
});
const shop = played(SHOP).steps;

describe("the board", () => {
  test("lights the path through an alternate exchange as headers are typed", () => {
    const playground = played(SHOP);
    expect(board(playground, "别的 n='1'")).not.toMatch(/^✓ 报表/m);
    expect(board(playground, "别的 n=1")).toMatch(/goes to the alternate exchange 兜底[\s\S]*^✓ 报表/m);
    expect(board(playground, "别的 n=1 类")).toMatch(/^✓ 报表/m);
    expect(playground.steps).toHaveLength(SHOP.length);
  });

  test("keeps the match in view among many bindings", () => {
    const lines = Array.from({ length: 60 }, (_, n) => [`queue q${n}`, `bind x q${n} k.${n}`]).flat();
    expect(board(played(["exchange x topic", ...lines]), "k.59")).toMatch(
      /✓ k\.59 +-> q59[\s\S]*more missed[\s\S]*^✓ q59/m,
    );
  });

  test("fills a window of any size exactly, and says all that it has to at 80 columns", () => {
    fc.assert(
      fc.property(moves, fc.integer({ min: 13, max: 60 }), fc.constantFrom("zh", "en"), (lines, rows, lang) => {
        const { panes, hints } = frame(played([...SHOP, ...lines]), "", { rows, lang });
        expect(panes.reduce((sum, pane) => sum + pane.rows + 1, 5)).toBe(rows);
        for (const line of [...panes.flatMap((pane) => pane.lines), ...hints])
          expect(width(line)).toBeLessThanOrEqual(80);
      }),
      { numRuns: 40 },
    );
  });
});

test("Tab completes names and steps through the exchanges", () => {
  const playground = played(SHOP);
  const keyboard = new Keyboard(playground);
  const type = (text) => {
    for (const character of text) keyboard.press(character, character === "\t" ? { name: "tab" } : {});
  };
  type("bi\t商\t\t\t");
  expect(keyboard.typed).toBe("bind 商城 报表");
  keyboard.press(undefined, { name: "escape" });
  type("订单\t");
  expect([keyboard.typed, playground.exchange]).toEqual(["订单", "兜底"]);
});

describe("opening", () => {
  test("every experiment of every lab", async () => {
    for (const { experiments } of await loadLabs()) {
      for (const part of experiments) {
        const playground = played([], { label: "", parts: [part] });
        expect(playground.steps).toEqual(part.scenario.steps);
        expect(frame(playground, "a.b").panes).toHaveLength(3);
      }
    }
  });

  test("definitions say what the engine had to change or leave out", async () => {
    const definitions = {
      exchanges: [{ name: "later", type: "x-delayed-message" }],
      queues: [{ name: "q", arguments: { "x-queue-type": "quorum" } }],
    };
    const file = join(scratch({ "d.json": JSON.stringify(definitions) }), "d.json");
    expect(said(played([], await openSource(file, {})))).toMatch(/plain classic queues.* q\n.*x-delayed-message/);
  });

  test("a pipe is refused", async () => {
    expect(await keel(["play", "--lang", "en"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("terminal"),
    });
  });
});

describe("saving", () => {
  test("writes the steps that the board shows, after any undo and redo", () => {
    fc.assert(
      fc.property(moves, (lines) => {
        const file = join(scratch(), "s.yaml");
        const playground = played([...SHOP, ...lines, `save ${asTyped(file)}`]);
        const { steps } = loadScenario(file);
        expect(steps).toEqual(playground.steps);
        expect(simulate(steps).errors).toEqual([]);
        const reopened = played([], { label: "", parts: [{ name: "", scenario: { steps } }] });
        expect(frame(reopened, "", { rows: 99 }).panes[1].lines).toEqual(
          frame(playground, "", { rows: 99 }).panes[1].lines,
        );
      }),
      { numRuns: 40 },
    );
  });

  test("replaces its own file, but not another's, nor its own once edited", () => {
    const folder = scratch({ "notes.yaml": "mine" });
    const [notes, own] = ["notes.yaml", "own.yaml"].map((name) => join(folder, name));
    const playground = played(["queue a", `save ${asTyped(notes)}`]);
    expect([readFileSync(notes, "utf8"), playground.isSaved]).toEqual(["mine", false]);
    for (const line of [`save ${asTyped(join(folder, "own"))}`, "queue b", "save"]) playground.enter(line);
    expect(loadScenario(own).steps).toHaveLength(2);
    writeFileSync(own, "edited");
    expect(playground.enter("save")).toBe(false);
    expect(readFileSync(own, "utf8")).toBe("edited");
  });

  test("keeps unsaved steps only, each time in a new file that the next start names", () => {
    expect(played(["queue a", "undo"]).rescue()).toBeUndefined();
    const files = ["a", "b"].map((name) => played([`queue ${name}`]).rescue());
    expect(files.map((file) => loadScenario(file).steps[0].name)).toEqual(["a", "b"]);
    expect(said(played([]))).toContain(files[1]);
  });
});
