import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { solvedSheet } from "../../src/grading/write.ts";
import { environment, KEEL, keel, scratch } from "../support/cli.ts";
import { grader, knownSheet, MAX, prose, rosterCsv, student } from "./students.ts";
import { grade, readCsv, snapshot } from "./support.ts";

const [ESSAY] = prose;
const [A, B, C] = [
  { student: "00123", name: "张三" },
  { student: "202600000002", name: "李四" },
  { student: "20260003", name: "王五" },
];
const ARGS = ["in", "--roster", "r.csv", "--out", "out"];
const essay = (who, text) => solvedSheet(grader, who, "zh", { [ESSAY.id]: text });
const classroom = () =>
  scratch({
    "r.csv": rosterCsv([A, B, C]),
    "in/a.yaml": essay(A, '=复制, "不是"移动\n第二行'),
    "in/b.yaml": essay(B, "不知道"),
    "in/20260003.docx": "x",
  });
const scores = ({ submissions }) => submissions.map(({ score }) => score);
const fails = async (cwd, message, flags = []) => {
  const before = snapshot(join(cwd, "out"));
  const { code, stderr } = await keel(["grade", ...ARGS, "--lang", "en", ...flags], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(snapshot(join(cwd, "out"))).toEqual(before);
};

/** Changes marks.csv as a spreadsheet would. */
function editMarks(cwd, change, save = (text) => text, delimiter = ",") {
  const file = join(cwd, "out/marks.csv");
  const [fields, ...rows] = readCsv(file);
  const data = rows.map((row) => Object.fromEntries(fields.map((field, column) => [field, row[column]])));
  change(data);
  writeFileSync(file, save(Papa.unparse({ fields, data }, { delimiter })));
}

describe("marking by hand", () => {
  test("totals wait for prose, and marks survive a spreadsheet and every later run", async () => {
    const cwd = classroom();
    const first = await grade(cwd, [...ARGS, "--prose"]);
    expect(first.submissions.map(({ score, waiting }) => [score, waiting])).toEqual([
      [null, true],
      [null, true],
      [null, undefined],
    ]);
    expect(readCsv(join(cwd, "out/r-graded.csv")).map((row) => row[2])).toEqual(["Lab 01", "", "", ""]);
    const asExcelDoes = ([a, b, c]) => {
      expect(a.answer).toMatch(/^'=复制/);
      Object.assign(a, { lab: "1", student: "123", mark: "0,5", comment: "讲清楚了" });
      Object.assign(b, { lab: "1", student: "2.026E+11", mark: "0" });
      Object.assign(c, { mark: "7", comment: "Word 文档" });
    };
    editMarks(cwd, asExcelDoes, (text) => iconv.encode(text, "gbk"), ";");
    const saved = readFileSync(join(cwd, "out/marks.csv"));
    const second = await grade(cwd, [...ARGS, "--prose"]);
    expect(scores(second)).toEqual([MAX + 0.5, MAX, 7]);
    expect(second.stderr).toMatch(/moved since the last run: 3/);
    expect(readFileSync(join(cwd, "out/feedback/00123-张三.html"), "utf8")).toContain("讲清楚了");
    rmSync(join(cwd, "out/.keel/state.json"));
    expect(scores(await grade(cwd, [...ARGS, "--prose"]))).toEqual([MAX + 0.5, MAX, 7]);
    expect(readFileSync(join(cwd, "out/marks.csv"))).toEqual(saved);
    await fails(cwd, /marks.csv:2: .*above the maximum of 0[\s\S]*--prose/);
  });

  test("a mark whose answer changed is kept and flagged until it is given again", async () => {
    const cwd = classroom();
    await grade(cwd, [...ARGS, "--prose"]);
    editMarks(cwd, ([a]) => Object.assign(a, { mark: "1" }));
    const saved = readFileSync(join(cwd, "out/marks.csv"), "utf8");
    writeFileSync(join(cwd, "in/a.yaml"), essay(A, "改过了"));
    for (const _run of [1, 2]) {
      const again = await grade(cwd, [...ARGS, "--prose"]);
      expect([again.of(A.student)[0].score, again.flags(A.student)]).toEqual([MAX + 1, ["stale-mark"]]);
      expect(readFileSync(join(cwd, "out/marks.csv"), "utf8").startsWith(saved)).toBe(true);
      expect(readCsv(join(cwd, "out/marks.csv"))).toHaveLength(5);
    }
    editMarks(cwd, (rows) => Object.assign(rows.at(-1), { mark: "0" }));
    const settled = await grade(cwd, [...ARGS, "--prose"]);
    expect([settled.of(A.student)[0].score, settled.flags(A.student)]).toEqual([MAX, []]);
    expect(readCsv(join(cwd, "out/changes.csv"))[1].slice(3)).toEqual([String(MAX + 1), String(MAX)]);
  });

  test("an added row overrides any mark, and outlives the student's absence from a run", async () => {
    const cwd = classroom();
    const { points } = grader.exercises.find(({ id }) => id === "order-errors");
    await grade(cwd, ARGS);
    editMarks(cwd, (rows) => rows.push({ exercise: "order-errors", student: "00123", mark: "0", comment: "抄袭" }));
    expect(scores(await grade(cwd, ARGS))[0]).toBe(MAX - points);
    expect((await grade(cwd, ["in/b.yaml", "--out", "out"])).attention.map(({ kind }) => kind)).toEqual([
      "unused-mark",
    ]);
    expect((await grade(cwd, ARGS)).flags(A.student)).toEqual([]);
    writeFileSync(
      join(cwd, "in/a.yaml"),
      solvedSheet(grader, A, "zh", { "order-errors": "bindings: [order.error, order.#.*.error]" }),
    );
    const again = await grade(cwd, ARGS);
    expect([scores(again)[0], again.flags(A.student)]).toEqual([MAX - points, ["stale-mark"]]);
  });

  test.each([
    [(rows) => Object.assign(rows[2], { mark: "good" }), /marks.csv:4: .*not a mark/],
    [(rows) => Object.assign(rows[2], { mark: "999" }), /marks.csv:4: .*above the maximum/],
    [(rows) => rows.push({ ...Object.assign(rows[2], { mark: "1" }), mark: "2" }), /marks.csv:5: Row 4 gives/],
    [(rows) => rows.push({ ...rows[1], student: "2.026E+11", mark: "0" }), /marks.csv:5: .*rounded/],
  ])("a doubtful mark stops the run and changes nothing (%#)", async (change, message) => {
    const cwd = classroom();
    await grade(cwd, ARGS);
    editMarks(cwd, change);
    await fails(cwd, message);
  });
});

describe("the output folder", () => {
  test("the same input gives the same bytes, anywhere and at any time", async () => {
    const [one, other] = [classroom(), classroom()];
    const { stdout } = await keel(["grade", ...ARGS, "--json"], { cwd: one, env: { TZ: "Asia/Shanghai" } });
    for (const _run of [1, 2])
      await keel(["grade", join(other, "in"), "--roster", join(other, "r.csv"), "--out", join(other, "out")], {
        env: { TZ: "UTC" },
      });
    expect(snapshot(join(other, "out"))).toEqual(snapshot(join(one, "out")));
    expect(stdout).toBe(readFileSync(join(one, "out/results.json"), "utf8"));
    const junit = new DOMParser({ onError: onErrorStopParsing }).parseFromString(
      readFileSync(join(one, "out/junit.xml"), "utf8"),
      "text/xml",
    );
    expect(["testsuite", "error"].map((name) => junit.getElementsByTagName(name).length)).toEqual([3, 1]);
  });

  test("a feedback page holds nothing of anyone else's", async () => {
    const cwd = classroom();
    writeFileSync(join(cwd, "in/20260003.yaml"), essay(B, "不知道"));
    await grade(cwd, ARGS);
    for (const who of [A, C]) {
      expect(readFileSync(join(cwd, `out/feedback/${who.student}-${who.name}.html`), "utf8")).not.toMatch(
        /202600000002|李四|不知道/,
      );
    }
  });

  test("what keel did not write, or was edited since, is never replaced", async () => {
    const cwd = classroom();
    await grade(cwd, ARGS);
    for (const name of ["notes.txt", "feedback/notes.txt"]) writeFileSync(join(cwd, "out", name), "mine");
    await grade(cwd, ARGS);
    expect(snapshot(join(cwd, "out"))).toMatchObject({ "notes.txt": "mine", "feedback/notes.txt": "mine" });
    for (const name of ["gradebook.csv", "feedback/00123-张三.html"]) appendFileSync(join(cwd, "out", name), "edited");
    await fails(cwd, /gradebook.csv, feedback\/00123/);
    const foreign = classroom();
    cpSync(join(foreign, "r.csv"), join(foreign, "out/report.html"));
    await fails(foreign, /report.html/);
  });

  test("results among the submissions are not taken for submissions", async () => {
    const cwd = classroom();
    for (const _run of [1, 2])
      expect((await grade(cwd, [".", "--roster", "r.csv", "--out", "."])).submissions).toHaveLength(3);
  });

  test("two runs at once both finish", async () => {
    const cwd = classroom();
    const runs = await Promise.all([grade(cwd, ARGS), grade(cwd, ARGS)]);
    expect(runs.map(scores)).toEqual([
      [MAX, MAX, null],
      [MAX, MAX, null],
    ]);
  });

  const everyone = Array.from({ length: 60 }, (_none, index) => student(index));
  const largeClass = () =>
    scratch({
      "r.csv": rosterCsv(everyone),
      ...Object.fromEntries(everyone.map((who) => [`in/${who.student}.yaml`, knownSheet(who).text])),
    });

  test("a kill at any moment leaves each file whole, and the next run works", async () => {
    const cwd = largeClass();
    const run = (lang) => keel(["grade", ...ARGS, "--lang", lang], { cwd });
    await run("en");
    editMarks(cwd, (rows) => rows.push({ exercise: "total", student: "20260001", mark: "1" }));
    await run("en");
    const versions = [];
    let duration;
    for (const lang of ["en", "zh"]) {
      const start = performance.now();
      await run(lang);
      duration = performance.now() - start;
      versions.push(snapshot(join(cwd, "out")));
    }
    const trials = Number(process.env.KEEL_KILL_TRIALS ?? 4);
    for (let trial = 0; trial < trials; trial++) {
      const running = run("en");
      await sleep(duration * (0.4 + (0.7 * trial) / trials));
      running.child.kill("SIGKILL");
      await running;
      const left = snapshot(join(cwd, "out"));
      expect(
        Object.keys(versions[1]).filter((name) => !versions.some((version) => version[name] === left[name])),
      ).toEqual([]);
      expect((await run("zh")).code).toBe(0);
      expect(snapshot(join(cwd, "out"))).toEqual(versions[1]);
    }
  }, 600_000);

  test.skipIf(process.platform === "win32")(
    "a write that fails part-way leaves the earlier results as they were",
    async () => {
      const cwd = largeClass();
      await grade(cwd, ARGS);
      const before = snapshot(join(cwd, "out"));
      const limited = ["-c", 'trap "" XFSZ; ulimit -f 100; exec "$@"', "sh", process.execPath, KEEL, "grade", ...ARGS];
      const { status, stderr } = spawnSync("sh", limited, { cwd, env: environment(), encoding: "utf8" });
      expect([status, stderr]).toEqual([2, expect.stringContaining("EFBIG")]);
      expect(snapshot(join(cwd, "out"))).toEqual(before);
      expect(existsSync(join(cwd, "out/.keel/staging"))).toBe(false);
    },
  );
});
