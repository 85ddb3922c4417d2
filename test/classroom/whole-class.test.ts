import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/cli.ts";
import { knownSheet, rosterCsv, student } from "./students.ts";
import { grade } from "./support.ts";
import { zip } from "./zip.ts";

const SIZE = 2000;
const gbk = (text) => iconv.encode(text, "gbk");
const graded = (score) => ["graded", score];
const UNREADABLE = { rows: [["unreadable", null]], flag: "unreadable" };
const BOMB = zip([["a.yaml", Buffer.alloc(2 ** 26, " ")]]);
const nested = (depth, text) =>
  depth === 0 ? text : zip([[depth === 1 ? "a.yaml" : "a.zip", nested(depth - 1, text)]]);

/** Each gives the student's files, and the rows and the flag that must come of them. */
const ODD = [
  () => ({ files: [], rows: [["missing", null]] }),
  () => ({ files: [["作业.docx", zip([["[Content_Types].xml"], ["word/document.xml"]])]], ...UNREADABLE }),
  () => ({ files: [["作业.rar", Buffer.from("Rar!\x1a\x07\x00")]], ...UNREADABLE }),
  () => ({ files: [["answers.yaml", ""]], ...UNREADABLE }),
  () => ({ files: [["bomb.zip", BOMB]], ...UNREADABLE }),
  ({ text }) => ({ files: [["cut.zip", zip([["a.yaml", text]]).subarray(0, 300)]], ...UNREADABLE }),
  ({ text }) => ({ files: [["slip.zip", zip([["../../a.yaml", text]])]], ...UNREADABLE }),
  ({ text }) => ({ files: [["locked.zip", zip([["a.yaml", text, { flags: 1 }]])]], ...UNREADABLE }),
  () => ({ files: [["link.zip", zip([["a.yaml", "../b.yaml", { mode: 0o120777 }]])]], ...UNREADABLE }),
  ({ text }) => ({ files: [["deep.zip", nested(8, text)]], ...UNREADABLE }),
  () => ({
    files: [["a.yaml", "lab: 01\nanswers:\n  a: &a [x, x]\n  b: &b [*a, *a]\n  c: [*b, *b]\n"]],
    ...UNREADABLE,
  }),
  ({ text }) => ({ files: [["a.yaml", text.replace('lab: "01"', 'lab: "77"')]], ...UNREADABLE }),
  ({ text, score }) => ({ files: [["01.yml.txt", gbk(text.replaceAll("\n", "\r\n"))]], rows: [graded(score)] }),
  ({ text, score }) => ({
    files: [["answers (1).yaml", Buffer.from(`\ufeff${text}`, "utf16le")]],
    rows: [graded(score)],
  }),
  ({ text, score }) => ({
    files: [
      [
        "all.zip",
        zip([
          [gbk("作业/第一次/答题卡"), text],
          ["__MACOSX/._a", "x"],
          ["main.py", "print()"],
        ]),
      ],
      ["notes.pdf", "%PDF"],
    ],
    rows: [graded(score)],
  }),
  ({ text, score }, who) => ({
    files: [
      ["answers.yaml", knownSheet(who, who.index ^ 1).text],
      ["answers (1).yaml", text],
    ],
    rows: [graded(score), ["superseded", null]],
  }),
  (_sheet, who) => ({
    files: [["a.yaml", knownSheet(student(who.index - 1)).text]],
    rows: [graded(null)],
    flag: "withheld",
  }),
  ({ text, score }, who) => ({
    files: [["a.yaml", text.replace(`student: "${who.student}"`, `student: "${who.student}9"`)]],
    rows: [graded(score)],
    flag: "mismatch",
  }),
  (_sheet, who) => ({
    files: [["a.yaml", `lab: 1\nstudent: ${who.student}\nanswers:\n  order-errors:\n    bindings: [a, "b\n`]],
    rows: [graded(0)],
    flag: "invalid",
  }),
];

const everyone = Array.from({ length: SIZE + 1 }, (_none, index) => {
  const who = student(index);
  const sheet = knownSheet(who);
  const odd = index % 20 === 7 ? ODD[Math.floor(index / 20) % ODD.length](sheet, who) : undefined;
  const flag = index === SIZE ? "not-on-roster" : undefined;
  return { ...who, ...(odd ?? { files: [["answers.yaml", sheet.text]], rows: [graded(sheet.score)], flag }) };
});
const enrolled = everyone.slice(0, SIZE);
const handedIn = everyone.filter(({ files }) => files.length > 0);
const filesAs = (path) =>
  handedIn.flatMap((who) => who.files.map(([name, content], n) => [path(who, name, n), content]));
const lines = (line) => enrolled.map((who) => `${line(who)}\n`).join("");
const chaoxing = (encode) => zip(handedIn.map((who) => [encode(`${who.student}-${who.name}.zip`), zip(who.files)]));
const canvas = () =>
  zip(
    filesAs(
      (who, name, n) =>
        `${who.name}_${who.index % 9 ? "" : "LATE_"}${who.index + 1000}_${who.index * 2 + n + 50}_${name}`,
    ),
  );
const moodle = () => zip(filesAs((who, name) => `${who.name}_${who.index + 5}_assignsubmission_file/${name}`));

const LAYOUTS = {
  "学习通 with GBK names": () => ({ "class.zip": chaoxing(gbk), "roster.csv": gbk(rosterCsv(enrolled)) }),
  "学习通 with unflagged UTF-8 names": () => ({
    "class.zip": chaoxing(Buffer.from),
    "roster.csv": rosterCsv(enrolled),
  }),
  "Canvas with its gradebook": () => ({
    "class.zip": canvas(),
    "roster.csv": `Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n${lines((who) => `${who.name},${who.index + 1000},${who.student},u${who.index},A`)}`,
  }),
  "Moodle with a plain roster": () => ({ "class.zip": moodle(), "roster.csv": rosterCsv(enrolled) }),
  Gradescope: () => ({
    "class.zip": zip([
      ...filesAs((who, name) => `assignment_1_export/submission_${who.index}/${name}`),
      [
        "assignment_1_export/submission_metadata.yml",
        handedIn
          .map(
            (who) =>
              `submission_${who.index}:\n  :submitters:\n  - :name: ${who.name}\n    :sid: '${who.student}'\n    :email: u${who.index}@example.org\n  :created_at: 2026-02-27 06:58:05.746365000 Z\n`,
          )
          .join(""),
      ],
    ]),
    "roster.csv": rosterCsv(enrolled),
  }),
  "cloned repositories": () => ({
    ...Object.fromEntries(filesAs((who, name) => `class.zip/lab01-user-${who.index}/${name}`)),
    ...Object.fromEntries(handedIn.map((who) => [`class.zip/lab01-user-${who.index}/.git`, ""])),
    "roster.csv": `identifier,github_username,name\n${lines((who) => `${who.student},user-${who.index},${who.name}`)}`,
  }),
};

describe("a class of 2,000 with 5% odd submissions", () => {
  test("is made of distinct names", () => expect(new Set(everyone.map(({ name }) => name)).size).toBe(SIZE + 1));

  test.each(Object.keys(LAYOUTS))("%s: every row is right", async (layout) => {
    const { submissions, attention } = await grade(scratch(LAYOUTS[layout]()), ["class.zip", "--roster", "roster.csv"]);
    const rows = submissions.map(({ student, name, status, score }) => [student, name, status, score]);
    expect(rows).toEqual(everyone.flatMap((who) => who.rows.map((row) => [who.student, who.name, ...row])));
    for (const { status, reason } of submissions)
      if (status === "unreadable") expect(reason).toMatch(/^(?!keel itself)../);
    const flags = new Set(attention.map(({ student, kind }) => `${student} ${kind}`));
    expect(everyone.filter(({ student, flag }) => flag && !flags.has(`${student} ${flag}`))).toEqual([]);
    const odd = new Set(everyone.filter(({ flag, rows }) => flag || rows.length > 1).map(({ student }) => student));
    expect(attention.filter(({ student }) => !odd.has(student))).toEqual([]);
  });
});
