import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { realisticSheet, rosterCsv, student } from "../test/classroom/students.ts";
import { zip } from "../test/classroom/zip.ts";
import { elapsedMs, KEEL, node, type Row, sideBySide } from "./measure.ts";

const SIZE = Number(process.env.KEEL_BENCH_SHEETS ?? 10_000);
const REPORT_MEMORY = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

/** Every student has a drawn sheet of their own, as `keel start` writes it, with a class's share of mistakes. */
export default async function measure(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "keel-bench-"));
  const everyone = Array.from({ length: 10 * SIZE }, (_none, index) => student(index));
  let runs = 0;
  /** Grades with all outputs, and gives the peak memory in MiB. */
  const grade = (input: string, roster: string): number => {
    const args = [
      "grade",
      join(folder, input),
      "--roster",
      join(folder, roster),
      "--out",
      join(folder, `out-${runs++}`),
    ];
    const lines = node(["--import", REPORT_MEMORY, KEEL, ...args], { KEEL_HOME: folder })
      .trim()
      .split("\n");
    const [, students, graded] = /^(\d+) 人: 已批改 (\d+)$/.exec(lines[0] ?? "") ?? [];
    if (!students || students !== graded) throw new Error(lines.join("\n"));
    return Number(lines.at(-1)) / 1024;
  };
  try {
    for (let part = 0; part < 10; part++) {
      const own = everyone.slice(part * SIZE, (part + 1) * SIZE);
      mkdirSync(join(folder, "all", String(part)), { recursive: true });
      for (const who of own)
        writeFileSync(join(folder, "all", String(part), `${who.student}.yaml`), realisticSheet(who));
    }
    const first = everyone.slice(0, SIZE);
    const texts = first.map((who) => readFileSync(join(folder, "all/0", `${who.student}.yaml`), "utf8"));
    const uploads = first.map((who, index) => [
      `${who.student}-${who.name}.zip`,
      zip([["answers.yaml", texts[index]]]),
    ]);
    writeFileSync(join(folder, "class.zip"), zip(uploads));
    writeFileSync(join(folder, "first.csv"), rosterCsv(first));
    writeFileSync(join(folder, "all.csv"), rosterCsv(everyone));
    const [loose = 0, nested = 0, parsing = 0] = await sideBySide(
      3,
      () => grade("all/0", "first.csv"),
      () => grade("class.zip", "first.csv"),
      () => {
        for (const text of texts) parse(text);
      },
    );
    let memory = 0;
    const tenfold = await elapsedMs(() => {
      memory = grade("all", "all.csv");
    });
    const [few, many] = [SIZE, 10 * SIZE].map((count) => count.toLocaleString("en"));
    const beside = { what: "`yaml` parsing them", value: parsing };
    return [
      { what: `grading ${few} sheets in a folder, all outputs`, value: loose, unit: "ms", beside, goal: { atMost: 1 } },
      { what: `grading ${few} zips in a zip, all outputs`, value: nested, unit: "ms", beside, goal: { atMost: 1 } },
      {
        what: `grading ${many} sheets`,
        value: tenfold,
        unit: "ms",
        beside: { what: `keel's ${few}`, value: loose },
        goal: { atMost: 11 },
      },
      { what: `peak memory for ${many} sheets`, value: memory, unit: "MiB", goal: { atMost: 1024 } },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
