import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGrader } from "../../src/course/grader.ts";
import { solvedSheet, writeSheet } from "../../src/grading/write.ts";
import { keel, scratch } from "../support/cli.ts";
import { grader, MAX } from "./students.ts";
import { grade, readCsv, shortSheet } from "./support.ts";
import { zip } from "./zip.ts";

const POINTS = grader.exercises.find(({ id }) => id === "order-errors").points;
const ROSTER = "学号,姓名\n20260001,张三\n20260002,李四\n20260003,王伟\n20260004,王伟\n";
const withRoster = (files, roster = ROSTER) =>
  grade(scratch({ ...files, "r.csv": roster }), ["in", "--roster", "r.csv"]);
const brief = (rows) => rows.map(({ student, status, score }) => [student, status, score]);
const credited = ({ submissions }) => submissions.filter(({ score }) => score !== null).map(({ student }) => student);

test("one sheet gives the documented result", async () => {
  const cwd = scratch({ "20260001.yaml": shortSheet("20260001", { right: false }) });
  const [row] = (await grade(cwd, ["20260001.yaml"])).submissions;
  expect(row).toMatchObject({
    file: "20260001.yaml",
    student: "20260001",
    lab: "01",
    status: "graded",
    score: 0,
    max: MAX,
  });
  expect(row.exercises.find(({ id }) => id === "order-errors")).toMatchObject({
    status: "wrong",
    counterexample: { key: "order.error" },
  });
  expect(Object.keys(row.versions)).toEqual(["keel", "rabbitmq", "grader"]);
  const { stdout } = await keel(["grade", "20260001.yaml"], { cwd });
  expect(stdout).toMatch(/order-errors +0\/\d+ +错误\n.*order\.error/);
});

test("an answer under an unknown name needs attention, and one that was read with a note does not", async () => {
  const cwd = scratch({
    "a.yaml": `${shortSheet("1001")}  shop-keys:\n    lab.demo.paid: [shop。order。paid]\n`,
    "b.yaml": `${shortSheet("1002")}  第一题:\n    lab.demo.paid: [shop.order.paid]\n`,
  });
  const { of, flags } = await grade(cwd, ["."]);
  expect([of("1001")[0].notes.length, flags("1001"), flags("1002")]).toEqual([1, [], ["invalid"]]);
});

test("a path that is not there, or holds nothing, is a bad call", async () => {
  expect((await keel(["grade", "nowhere"], { cwd: scratch() })).code).toBe(2);
  expect((await keel(["grade", scratch()])).code).toBe(2);
});

test("the platform outranks the number on the sheet", async () => {
  const results = await withRoster({ "in/20260001-张三/a.yaml": shortSheet("20260002") });
  expect(credited(results)).toEqual(["20260001"]);
  expect(results.flags("20260001")).toEqual(["mismatch"]);
  expect(results.of("20260002")[0].status).toBe("missing");
});

test("a loose sheet whose file name is a classmate's is credited to neither", async () => {
  const results = await withRoster({
    "in/20260001.yaml": shortSheet("20260001", { right: false }),
    "in/20260002.yaml": shortSheet("20260001"),
  });
  expect(brief(results.submissions.slice(0, 2))).toEqual([
    ["20260001", "graded", 0],
    ["20260002", "graded", null],
  ]);
  expect(results.flags("20260002")).toContain("mismatch");
});

test("a slip onto a classmate's number does not replace the classmate's sheet", async () => {
  const results = await withRoster({
    "in/a.yaml": shortSheet("20260001", { right: false }),
    "in/b.yaml": shortSheet("20260001", { more: "name: 李四\n" }),
  });
  expect(results.of("20260001")[0]).toMatchObject({ file: "in/a.yaml", score: 0 });
  expect(results.flags("20260001")).toContain("mismatch");
});

test("namesakes are told apart only by numbers that differ", async () => {
  const moodle = (one, other) =>
    withRoster({
      "in/王伟_7_assignsubmission_file/a.yaml": shortSheet(one),
      "in/王伟_8_assignsubmission_file/a.yaml": shortSheet(other),
    });
  const distinct = await moodle("20260003", "20260004");
  expect(credited(distinct)).toEqual(["20260003", "20260004"]);
  expect(distinct.flags("20260003")).toEqual(["namesakes"]);
  const same = await moodle("20260003", "20260003");
  expect(credited(same)).toEqual([]);
  expect(same.submissions).toHaveLength(6);
});

test("two uploaders who give one number are never each other's attempts", async () => {
  const sheet = shortSheet("20260001", { more: "name: Jane Doe\n" });
  const { submissions } = await grade(
    scratch({ "in/doejane_11_501_a.yaml": sheet, "in/roerich_12_502_a.yaml": sheet }),
    ["in"],
  );
  expect(submissions.map(({ name, student, status, score }) => [name, student, status, score])).toEqual([
    ["doejane", "20260001", "graded", POINTS],
    ["roerich", null, "graded", null],
  ]);
});

test("with Moodle's worksheet, a copied sheet earns nothing", async () => {
  const worksheet =
    "Identifier,Full name,Email address,Grade\nParticipant 7,Jane Doe,20260001@example.org,\nParticipant 8,Rich Roe,rr@example.org,\n";
  const sheet = shortSheet("20260001");
  const { submissions } = await withRoster(
    { "in/Jane Doe_7_assignsubmission_file_/a.yaml": sheet, "in/Rich Roe_8_assignsubmission_file_a.yaml": sheet },
    worksheet,
  );
  expect(submissions.map(({ name, score }) => [name, score])).toEqual([
    ["Jane Doe", POINTS],
    ["Rich Roe", null],
  ]);
});

test.each([
  ["no roster", []],
  ["a worksheet without numbers", ["--roster", "r.csv"]],
])("with %s, a classmate's signed sheet earns nothing even if the classmate hands in none", async (_with, flags) => {
  const cwd = scratch({
    "r.csv": "Identifier,Full name,Grade\nParticipant 7,张三,\nParticipant 8,李四,\n",
    "in/李四_8_assignsubmission_file/a.yaml": shortSheet("20260001", { more: "name: 张三\n" }),
  });
  const results = await grade(cwd, ["in", ...flags]);
  expect(credited(results)).toEqual([]);
  expect(results.attention[0]).toMatchObject({ kind: "mismatch", name: "李四" });
});

test("each member of a Gradescope group has a row", async () => {
  const metadata =
    "submission_1:\n  :submitters:\n  - {':name': 张三, ':sid': 20260001}\n  - {':name': 李四, ':sid': 20260002}\n";
  const results = await withRoster({
    "in/submission_metadata.yml": metadata,
    "in/submission_1/a.yaml": solvedSheet(grader, { student: "20260002" }, "en"),
  });
  expect(results.submissions.map(({ score }) => score)).toEqual([MAX, MAX, null, null]);
  expect(results.attention).toEqual([]);
});

test.each([
  [
    "the later file in a zip",
    [
      ["z.yaml", shortSheet("1001"), { day: 1 }],
      ["a.yaml", shortSheet("1001", { right: false }), { day: 2 }],
    ],
    "a.yaml",
  ],
  [
    "an answered sheet over a blank one",
    [
      ["a.yaml", shortSheet("1001")],
      ["z.yaml", writeSheet(grader, { student: "1001" }, "zh"), { day: 9 }],
    ],
    "a.yaml",
  ],
  [
    "the higher copy number",
    [
      ["a (10).yaml", shortSheet("1001")],
      ["a (9).yaml", shortSheet("1001")],
      ["a.yaml", shortSheet("1001")],
    ],
    "a (10).yaml",
  ],
  [
    "Canvas's later upload",
    [
      ["doe_5_100_a.yaml", shortSheet("1001")],
      ["doe_5_99_z.yaml", shortSheet("1001")],
    ],
    "doe_5_100_a.yaml",
  ],
])("of several attempts, %s counts", async (_rule, entries, file) => {
  const { submissions } = await grade(scratch({ "in.zip": zip(entries) }), ["in.zip"]);
  expect(submissions.map(({ status }) => status)).toEqual(["graded", ...entries.slice(1).map(() => "superseded")]);
  expect(submissions[0].file).toBe(`in.zip/${file}`);
});

test("in a plain folder each odd file has a row, under its student where the name tells", async () => {
  const cwd = scratch({
    "r.csv": ROSTER,
    "in/a.yaml": shortSheet("20260001"),
    "in/20260002作业.docx": "x",
    "in/sub/王伟.pdf": "%PDF",
    "in/.DS_Store": "x",
    "secret.yaml": shortSheet("20260003"),
  });
  symlinkSync(join(cwd, "secret.yaml"), join(cwd, "in/link.yaml"));
  const { submissions } = await grade(cwd, ["in", "--roster", "r.csv"]);
  expect(submissions.map(({ student, status }) => `${student} ${status}`)).toEqual([
    "20260001 graded",
    "20260002 unreadable",
    "20260003 missing",
    "20260004 missing",
    "null unreadable",
    "null unreadable",
  ]);
});

test.each(["20260105-期末", "course"])("the instructor's own folder %s is not one student", async (folder) => {
  const sheets = [1, 2, 3].map((n) => [`${folder}/${n}.yaml`, shortSheet(`2026000${n}`)]);
  const cwd = scratch(Object.fromEntries([...sheets, [`${folder}/.git/HEAD`, ""]]));
  expect(credited(await grade(cwd, [folder]))).toEqual(["20260001", "20260002", "20260003"]);
});

test.each([
  ["a date that is also a student's number", (n) => `in/20260004/${n}.yaml`],
  ["names that look like Canvas's", (n) => `in/rabbitmq_1_2026000${n}_a.yaml`],
])("%s does not make one student of a class", async (_what, path) => {
  const files = Object.fromEntries([1, 2, 3, 4].map((n) => [path(n), shortSheet(`2026000${n}`)]));
  expect(credited(await withRoster(files))).toHaveLength(4);
});

test("leading zeros that a spreadsheet dropped still match, and numbers that differ only in them stay apart", async () => {
  const sheet = solvedSheet(grader, { student: "00123" }, "zh");
  expect((await withRoster({ "in/a.yaml": sheet }, "学号,姓名\n123,张三\n")).submissions).toMatchObject([
    { score: MAX },
  ]);
  expect(credited(await withRoster({ "in/a.yaml": sheet }, "学号,姓名\n123,张三\n00123,李四\n"))).toEqual(["00123"]);
});

test("several labs give a column each", async () => {
  const second = await loadGrader("02");
  const cwd = scratch({
    "r.csv": ROSTER,
    "in/a.yaml": shortSheet("20260001"),
    "in/b.yaml": solvedSheet(second, { student: "20260002" }, "zh"),
  });
  await grade(cwd, ["in", "--roster", "r.csv", "--out", "out", "--scale", "100"]);
  const [header, first, other] = readCsv(join(cwd, "out/gradebook.csv"));
  expect(header.slice(2, 4)).toEqual(["Lab 01 (/100)", "Lab 02 (/100)"]);
  expect([first.slice(2, 4), other.slice(2, 4)]).toEqual([
    [String(Number(((100 * POINTS) / MAX).toFixed(2))), ""],
    ["", "100"],
  ]);
});
