import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { engineRunner } from "../../src/broker/engine-runner.ts";
import { loadLabs } from "../../src/course/lab.ts";
import { runExperiment } from "../../src/course/lab-run.ts";
import { checkChapter, readChapter } from "../../src/verify/chapter.ts";
import { printedBy } from "../../src/verify/labs.ts";
import { keel, ROOT, scratch } from "../support/cli.ts";
import { courseOf, courseWith, HELLO } from "./support.ts";

const verify = (...args) => keel(["verify", ...args, "--broker", "sim", "--lang", "en"]);

test("the engine alone never passes, and the report says so", async () => {
  const junit = join(scratch(), "verify.xml");
  const { code, stdout, stderr } = await verify("02", "--allow-skip", "--junit", junit);
  expect(code).toBe(3);
  expect(stdout).toContain("Not verified");
  expect(stderr).toContain("needs a real broker");
  expect(readFileSync(junit, "utf8")).toContain('<error message="keel verify needs a real broker.">');
});

test("an experiment with no recorded output fails, and shows what to record", async () => {
  const { code, stdout } = await verify("--course", courseOf(HELLO));
  expect(code).toBe(1);
  expect(stdout).toContain("+ 队列 q 收到  [('q', 'hello')]");
});

test.each([
  [
    "a missing line",
    "      direct 队列 lab.d.error  收到  [('error', 'direct:error')]\n",
    "",
    "+ direct 队列 lab.d.error",
  ],
  ["a wrong key", "[('a.c', ...)]\n    conclusion", "[('a.b', ...)]\n    conclusion", "-   [('a.b', ...)]"],
  [
    "another order",
    "[('debug', 'silent'), ('debug', 'loud')]",
    "[('debug', 'loud'), ('debug', 'silent')]",
    "- 没有进入",
  ],
])("%s in the recorded output is a difference", async (_name, from, to, shown) => {
  const { code, stdout } = await verify("--course", courseWith("01", from, to));
  expect(code).toBe(1);
  expect(stdout).toContain(shown);
  expect(stdout).toContain("1 failed");
});

test("a grader is verified, with or without a lab beside it", async () => {
  const source = readFileSync(join(ROOT, "graders/01-routing.yaml"), "utf8");
  const broken = source.replace(/(solution:.*?)order\.#\.error/s, "$1order.*.error");
  const { code, stdout } = await verify("--course", scratch({ "graders/01.yaml": broken }));
  expect(code).toBe(1);
  expect(stdout).toMatch(/grader 01.*FAILED {2}order-errors/s);
});

test.each([
  [["09"], "no lab `09`"],
  [["--course", scratch()], "labs"],
])("keel verify %j has nothing to verify", async (args, message) => {
  expect(await verify(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("--junit replaces no file but its own", async () => {
  const file = join(scratch({ "notes.xml": "mine" }), "notes.xml");
  expect((await verify("02", "--junit", file)).code).toBe(2);
  expect(readFileSync(file, "utf8")).toBe("mine");
});

describe("a chapter", async () => {
  const runner = engineRunner();
  const printed = [];
  for (const lab of await loadLabs()) {
    for (const each of lab.experiments)
      printed.push(printedBy(lab, await runExperiment(lab, each, { runner }), runner.info));
  }
  const all = printed.flatMap(({ inEachLanguage }) => inEachLanguage.flat());
  const checked = (content) => checkChapter(readChapter(join(scratch({ "c.md": content }), "c.md")), printed);
  const outcomes = (content) => checked(content).map(({ outcome }) => outcome);

  test("has each kind of result recognised", () => {
    expect(outcomes(all.map(({ written }) => written.join("\n")).join("\n\nSome prose.\n"))).toEqual(
      all.map(() => "passed"),
    );
  });

  test("holds nothing else to check in a whole run of a lab", async () => {
    const { stdout } = await keel(["lab", "05", "--broker", "sim"]);
    expect(new Set(outcomes(stdout))).toEqual(new Set(["passed"]));
  });

  test("fails wherever a quoted value in a result changes", () => {
    const quoting = all.map(({ written }) => written.join("\n")).filter((text) => /'[\w.]+'/.test(text));
    fc.assert(
      fc.property(fc.constantFrom(...quoting), fc.nat(), (text, nth) => {
        const values = [...text.matchAll(/'[\w.]+(?=')/g)];
        const { index } = values[nth % values.length];
        expect(outcomes(`${text.slice(0, index + 1)}zz${text.slice(index + 1)}`)).toEqual(["failure"]);
      }),
    );
  });

  const STAR = "绑定[a.*.c] 的队列 lab.t.star 收到\n  [('a.b.c', ...)]";
  test.each([
    ["with a comment", `${STAR}      # 只有它 'a.b.c'`],
    ["on one line", STAR.replace("\n", "")],
    ["in a fence, with CRLF", `\`\`\`text\n${STAR}\n\`\`\`\n`.replaceAll("\n", "\r\n")],
    ["in a quotation, with other spaces", `> ${STAR.replace("\n", "\n> \u3000").replace(" ", "\u00a0")}`],
    ["in UTF-16", Buffer.from(`\ufeff${STAR}`, "utf16le")],
    [
      "among prose and code",
      `队列收到 [若干] 消息。\n第 2 步 绑定队列\ncases = [('a', 'b')]\n${STAR}\n('a.c' 不在其中)`,
    ],
  ])("passes %s", (_name, content) => {
    expect(outcomes(content)).toEqual(["passed"]);
  });

  test.each([
    ["another queue", STAR.replace("star", "stars")],
    ["a misspelt heading", STAR.replace("收到", "受到")],
    ["an empty list", STAR.replace(/\[\(.*/, "[]")],
    ["no list", STAR.replace(/\n.*/, "")],
    ["a list cut short", STAR.slice(0, -1)],
    ["a lost remark", "消费者 second 收到\n  [('lab.ack.manual', 'A2')]"],
  ])("fails with %s", (_name, content) => {
    expect(outcomes(content)).toEqual(["failure"]);
  });

  test("shows its wrong line beside the lab's", async () => {
    const file = join(scratch({ "c.md": `Prose.\n\n${STAR.replace("'a.b.c'", "'a.c'")}\n` }), "c.md");
    const { code, stdout } = await verify("01", "--chapter", file);
    expect(code).toBe(1);
    expect(stdout).toMatch(/c\.md:3:.*- {3}\[\('a\.c', \.\.\.\)\].*\+ {3}\[\('a\.b\.c', \.\.\.\)\]/s);
  });

  test("with no results in it cannot pass", async () => {
    const { code, stderr } = await verify("01", "--chapter", join(scratch({ "c.md": "Only prose." }), "c.md"));
    expect([code, stderr]).toEqual([2, expect.stringContaining("nothing to check")]);
  });
});
