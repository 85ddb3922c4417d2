import { classText, STANDINGS } from "../../messages/classroom.ts";
import { OUTPUT } from "../own-files.ts";
import { labelOf, type StudentRecord, scaled, standingOf } from "../record.ts";
import { BOM, csvLine, idCell, textCell } from "./csv.ts";
import type { OutputFolder } from "./folder.ts";
import type { Run, Sink } from "./sink.ts";
import { Worksheet, workbookBytes } from "./xlsx.ts";

/** A row for each student and a column for each lab. The workbook adds each lab's marks by exercise. */
export function gradebookSink(folder: OutputFolder, run: Run): Sink {
  const { labs, lang, scale } = run;
  const who = [classText.student[lang], classText.name[lang]];
  const totals = labs.map(({ grader, max }) => `${classText.lab(grader.id)[lang]} (/${scale ?? max})`);
  const headings = [...who, ...totals, classText.remarks[lang]];
  const overview = new Worksheet(classText.gradebook[lang], headings);
  const details = labs.map(
    ({ grader }) =>
      new Worksheet(classText.lab(grader.id)[lang], [
        ...who,
        classText.total[lang],
        ...grader.exercises.map(({ id }) => id),
      ]),
  );
  const writeCsv = folder.stream(OUTPUT.gradebookCsv);
  writeCsv(BOM + csvLine(headings));
  return {
    add(record) {
      const [id, name] = [labelOf(record.person), record.person.name ?? ""];
      const scores = record.totals.map((row) => (row ? scaled(row, scale) : null));
      const remarks = remarksOn(record, run);
      writeCsv(csvLine([idCell(id), textCell(name), ...scores, remarks]));
      overview.add([id, name, ...scores, remarks]);
      for (const [index, row] of record.totals.entries()) {
        if (row) details[index]?.add([id, name, row.score, ...row.exercises.map(({ score }) => score)]);
      }
    },
    finish: () => folder.write(OUTPUT.gradebookXlsx, workbookBytes([overview, ...details])),
  };
}

function remarksOn({ totals, rows, attention }: StudentRecord, { labs, lang }: Run): string {
  const remarks = (labs.length > 0 ? totals : rows).flatMap((row) => {
    if (!row) return [];
    const standing = standingOf(row);
    const words = [...(standing === "graded" ? [] : [STANDINGS[standing]]), ...(row.late ? [classText.late] : [])];
    return words.map((word) => (labs.length > 1 ? `${classText.lab(row.lab ?? "")[lang]}: ${word[lang]}` : word[lang]));
  });
  if (attention.length > 0) remarks.push(classText.seeAttention[lang]);
  return remarks.join(" / ");
}
