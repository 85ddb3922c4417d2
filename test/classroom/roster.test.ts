import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import iconv from "iconv-lite";
import { readSheet as readXlsx } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { takeIn } from "../../src/classroom/intake/walk.ts";
import { readRoster } from "../../src/classroom/roster/roster.ts";
import { InputError } from "../../src/messages/errors.ts";
import { keel, scratch } from "../support/cli.ts";
import { knownSheet, MAX } from "./students.ts";
import { grade, readCsv, shortSheet } from "./support.ts";
import { zip } from "./zip.ts";

const CLEAN = "学号,姓名\n00123,张三\n20260002,郑伟\n";
const STUDENTS = [
  ["00123", "张三"],
  ["20260002", "郑伟"],
];
const read = async (content) =>
  (await readRoster(join(scratch({ r: content }), "r"))).students.map(({ number, name }) => [number, name]);
const workbook = (rows) => writeXlsx(rows).toBuffer();
const OFFICE = await workbook([
  ["2026 秋 学号名单"],
  [],
  ["序号", "学 号", "姓名", "成绩"],
  [1, { value: 123, format: "00000" }, "张三"],
  [2, 20260002, "郑伟"],
  ["合计", null, "2 人"],
]);

const SAVED = {
  GBK: iconv.encode(CLEAN, "gbk"),
  "BOM and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "UTF-16 with tabs": Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
  "semicolons and CR": CLEAN.replaceAll(",", ";").replaceAll("\n", "\r"),
  "a title, empty rows and a total": `计算机 1 班, 2026 秋\n\n${CLEAN},\n合计,2\n`,
  "English headers in another order": 'Name,Student ID\n张三,"=""00123"""\n郑伟, 20260002 \n',
  "a remark after a number": CLEAN.replace("20260002", "20260002（重修）"),
  "a decimal point": CLEAN.replace("20260002", "20260002.0"),
  "thousands separators": CLEAN.replace("20260002", '"20,260,002"'),
  "no header": "00123 张三\n20260002 郑伟\n",
  "an office's workbook": OFFICE,
};

test.each(Object.keys(SAVED))("a roster saved with %s reads as the clean one", async (how) => {
  expect(await read(SAVED[how])).toEqual(STUDENTS);
});

test("someone with words in place of a number stays on the roster", async () => {
  expect(await read(`${CLEAN}旁听,王五\n学号,姓名\n班级：2 班,\n`)).toEqual([...STUDENTS, [undefined, "王五"]]);
});

test("sheets and rosters saved in other ways give the same grades", async () => {
  const { text, score } = knownSheet({ student: "00123" }, 2);
  const sheets = [
    iconv.encode(text, "gb18030"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    text.replaceAll("\n", "\r"),
  ];
  for (const [index, sheet] of sheets.entries()) {
    const { submissions } = await grade(scratch({ sheet, roster: Object.values(SAVED)[index] }), [
      "sheet",
      "--roster",
      "roster",
    ]);
    expect(submissions.map((row) => [row.student, row.name, row.score])).toEqual([
      ["00123", "张三", score],
      ["20260002", "郑伟", null],
    ]);
  }
});

test.each([
  ["学号,姓名\n2.02601E+11,张三\n", /r:2: .*rounded/],
  ["学号,姓名\n1001,张三\n1001,李四\n", /r:3: .*twice/],
  ['学号,姓名\n1001,"张三\n1002,李四\n', /r:2: .*quotation/],
  ["学号,姓名,学号,姓名\n1001,张三,1002,李四\n", /r:1: .*more than one column/],
  ["姓名,班级\n张三,1\n", /No column of student numbers/],
])("%j is refused with its cause", (content, message) => expect(read(content)).rejects.toThrow(message));

describe("the filled copy", () => {
  const sheets = { "in/a.yaml": knownSheet({ student: "00123" }, 0).text, "in/20260002.docx": "x" };
  const fill = async (name, content, ...flags) => {
    const cwd = scratch({ ...sheets, [name]: content });
    const results = await grade(cwd, ["in", "--roster", name, "--out", "out", ...flags]);
    return { results, cwd, bytes: readFileSync(join(cwd, "out", name.replace(".", "-graded."))) };
  };

  test("of a CSV keeps its encoding, separator and quoting", async () => {
    const { bytes } = await fill(
      "r.csv",
      iconv.encode('名单\r\n"学号";姓名\r\n"00123";张三\r\n20260002;郑伟', "gbk"),
      "--scale",
      "100",
    );
    expect(iconv.decode(bytes, "gbk")).toBe('名单\r\n"学号";姓名;Lab 01\r\n"00123";张三;100\r\n20260002;郑伟;');
  });

  test("of a workbook changes only the marks", async () => {
    const { bytes } = await fill("r.xlsx", OFFICE);
    const expected = await readXlsx(OFFICE);
    expected[3][3] = MAX;
    expect(await readXlsx(bytes)).toEqual(expected);
    expect(unzipSync(bytes)["xl/styles.xml"]).toEqual(unzipSync(OFFICE)["xl/styles.xml"]);
  });

  const canvas = (first, second) =>
    `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Lab 1 Routing (4821),Final Score\n    Points Possible,,,,,5.00,50.00,(read only)\n"Zhang, San",7,00123,zs,A,4.00,${first},1\n"Zheng, Wei",8,20260002,zw,A,3.00,${second},2\n`;

  test("of Canvas's gradebook is out of the points that it states, and unreadable is blank", async () => {
    expect((await fill("r.csv", canvas("", "0.00"))).bytes.toString()).toBe(canvas("50", ""));
  });

  test("keeps an excuse, and a mark that keel has none to replace with", async () => {
    const { bytes, results } = await fill("r.csv", canvas("EX", "41.5"));
    expect(bytes.toString()).toBe(canvas("EX", "41.5"));
    expect(results.flags("20260002")).toContain("export");
  });

  test("of Moodle's worksheet fills its Grade column", async () => {
    const worksheet = (grade) =>
      `\ufeffIdentifier,"Full name","ID number",Grade,"Maximum Grade","Last modified (grade)"\n"Participant 7",张三,00123,${grade},10.00,-\n"Participant 8",郑伟,20260002,,10.00,-\n`;
    expect((await fill("r.csv", worksheet(""))).bytes.toString()).toBe(worksheet("10"));
  });

  test("leaves a formula alone, and says that the mark is not there", async () => {
    const { results } = await fill(
      "r.xlsx",
      await workbook([
        ["学号", "Lab 1"],
        ["00123", { type: "Formula", value: "1+1" }],
      ]),
    );
    expect(results.flags("00123")).toEqual(["export"]);
  });

  test("takes the column that is named, and refuses one that is not there", async () => {
    const { bytes, cwd } = await fill("r.csv", "学号,平时,期末\n00123,,90\n", "--column", "平时");
    expect(bytes.toString()).toBe(`学号,平时,期末\n00123,${MAX},90\n`);
    expect((await keel(["grade", "in", "--roster", "r.csv", "--out", "out", "--column", "期中"], { cwd })).code).toBe(
      2,
    );
  });
});

test("the gradebooks keep numbers as text and hold no formula", async () => {
  const name = '=HYPERLINK("x")<b>';
  const cwd = scratch({
    "a.yaml": shortSheet("00123", { more: `name: '${name}'\n` }),
    "b.yaml": shortSheet("202600000000000001"),
    "c.yaml": shortSheet('"@SUM(1)"'),
  });
  await grade(cwd, ["a.yaml", "b.yaml", "c.yaml", "--out", "out"]);
  expect(readFileSync(join(cwd, "out/gradebook.csv")).toString("hex", 0, 3)).toBe("efbbbf");
  const who = (rows) => rows.slice(1).map((row) => row.slice(0, 2));
  expect(who(readCsv(join(cwd, "out/gradebook.csv")))).toEqual([
    ['="00123"', `'${name}`],
    ['="202600000000000001"', ""],
    ["'@SUM(1)", ""],
  ]);
  expect(who(await readXlsx(join(cwd, "out/gradebook.xlsx")))).toEqual([
    ["00123", name],
    ["202600000000000001", null],
    ["@SUM(1)", null],
  ]);
});

describe("fuzzing", () => {
  const RUNS = { numRuns: Number(process.env.KEEL_FUZZ_RUNS ?? 150) };
  const damaged = (bytes) =>
    fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 }).map((changes) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of changes) copy[at] = value;
      return copy;
    });

  test("a roster is read or refused, whatever its bytes", async () => {
    const piece = fc.constantFrom(
      "学号",
      "姓名",
      "ID",
      "Student",
      "Section",
      "Identifier",
      "Participant 1",
      ",",
      ";",
      "\t",
      '"',
      "\n",
      "\r",
      " ",
      "001",
      "张三",
      "\0",
      "1E+11",
    );
    const parts = Object.entries(unzipSync(OFFICE));
    const repacked = fc
      .nat(parts.length - 1)
      .chain((n) => damaged(parts[n][1]).map((bytes) => zip(parts.with(n, [parts[n][0], bytes]))));
    const rosters = fc.oneof(
      fc.array(piece, { maxLength: 40, size: "max" }).map((each) => each.join("")),
      damaged(Buffer.from(CLEAN)),
      damaged(OFFICE),
      repacked,
    );
    const property = fc.asyncProperty(rosters, async (content) => {
      const outcome = await read(content).catch((error) => error);
      expect(outcome instanceof InputError || outcome.length > 0, String(outcome.stack)).toBe(true);
    });
    await fc.assert(property, RUNS);
  });

  const entriesOf = async (bytes) => {
    const entries = await takeIn([join(scratch({ "in.zip": bytes }), "in.zip")], [], () => {});
    for (const { problem } of entries) expect(problem?.cause.en ?? "").not.toMatch(/keel itself/);
    return entries;
  };

  test("a sheet has its row under any name in an archive", async () => {
    const piece = fc.constantFrom(
      "/",
      "\\",
      "..",
      ".",
      "_",
      "-",
      "1",
      "20260001",
      "张三",
      "LATE",
      "assignsubmission_file",
      ".zip",
      "C:",
      "\n",
      "\0",
      "__proto__",
      " ",
    );
    const names = fc.oneof(
      fc.array(piece, { maxLength: 12 }).map((each) => each.join("")),
      fc.uint8Array({ maxLength: 20 }),
    );
    const property = fc.asyncProperty(names, async (name) => {
      const path = Buffer.concat([Buffer.from("a"), Buffer.from(name), Buffer.from("z")]);
      fc.pre(!/[/\\]\._/.test(path.toString("latin1")));
      expect(
        await entriesOf(
          zip([
            [path, shortSheet("1001")],
            ["good.yaml", shortSheet("1002")],
          ]),
        ),
      ).toHaveLength(2);
    });
    await fc.assert(property, RUNS);
  });

  test("a damaged archive gives rows, and never a changed sheet", async () => {
    const whole = zip([["20260001-张三.zip", zip([["a.yaml", shortSheet("20260001")]])]]);
    const [{ sheet: expected }] = await entriesOf(whole);
    const property = fc.asyncProperty(damaged(whole), async (bytes) => {
      const entries = await entriesOf(bytes);
      expect(entries).toHaveLength(1);
      expect(entries[0].sheet ?? expected).toEqual(expected);
    });
    await fc.assert(property, RUNS);
  });
});
