import { MARKS_HEADINGS, marksText } from "../../messages/marks.ts";
import type { Lang } from "../../messages/text.ts";
import type { GradedLab } from "../grade-student.ts";
import { BOM, csvLine, idCell, textCell } from "../output/csv.ts";
import type { OutputFolder } from "../output/folder.ts";
import type { Sink } from "../output/sink.ts";
import { OUTPUT } from "../own-files.ts";
import { type HandMark, labelOf, type Person } from "../record.ts";
import { sheetFingerprint } from "./apply.ts";
import { COLUMNS, type Column, fingerprintOf, keyOf, type MarksFile, TOTAL } from "./file.ts";

/** Excel refuses a longer cell. */
const MAX_CELL_LENGTH = 32_000;

interface Wanted {
  exercise: string;
  title: string;
  answer: string;
  fingerprint: string;
  score: number | null;
  max: number | null;
  byHand: HandMark | undefined;
}

/**
 * Gathers what waits for the instructor, by exercise. Once they have saved the file it is theirs:
 * rows that it lacks are added at its end, and nothing in it is changed.
 */
export function marksSink(
  folder: OutputFolder,
  edited: MarksFile | undefined,
  labs: readonly GradedLab[],
  lang: Lang,
): Sink {
  const columns = edited?.columns ?? COLUMNS;
  const groups = labs.map(
    ({ grader }) => new Map([...grader.exercises.map(({ id }) => id), TOTAL].map((id) => [id, [] as Buffer[]])),
  );
  const titles = labs.map(
    ({ grader }) => new Map(grader.exercises.map(({ id, title }) => [id, textCell(title[lang])])),
  );
  const want = (
    index: number,
    person: Person,
    { exercise, title, answer, fingerprint, score, max, byHand }: Wanted,
  ): void => {
    const lab = labs[index]?.grader.id ?? "";
    const key = keyOf(lab, exercise, person.id, fingerprint);
    if (edited?.keys.has(key) || (byHand && !byHand.stale)) return;
    const cells: Record<Column, string> = {
      lab,
      exercise,
      title,
      student: idCell(labelOf(person)),
      name: textCell(person.name ?? ""),
      answer: textCell(answer.slice(0, MAX_CELL_LENGTH)),
      computed: String((byHand ? byHand.computed : score) ?? ""),
      max: String(max ?? ""),
      mark: "",
      comment: "",
      note: byHand ? marksText.changed(byHand.score)[lang] : "",
      key,
    };
    const row = columns.map((column) => (column ? cells[column] : ""));
    groups[index]?.get(exercise)?.push(Buffer.from(edited ? JSON.stringify(row) : csvLine(row)));
  };
  return {
    add({ person, totals }) {
      for (const [index, row] of totals.entries()) {
        if (!row) continue;
        for (const { id, status, answer, score, max, byHand } of row.exercises) {
          if (status !== "manual" && status !== "invalid" && !byHand?.stale) continue;
          const title = titles[index]?.get(id) ?? "";
          want(index, person, { exercise: id, title, answer, fingerprint: fingerprintOf(answer), score, max, byHand });
        }
        const why = row.withheld ?? row.reason;
        if (!why && !row.byHand?.stale) continue;
        const answer = [row.file, why?.[lang]].filter(Boolean).join("\n");
        want(index, person, {
          ...row,
          exercise: TOTAL,
          title: "",
          answer,
          fingerprint: sheetFingerprint(row),
          byHand: row.byHand,
        });
      }
    },
    async finish() {
      const rows = groups.flatMap((group) => [...group.values()].flat());
      if (!edited) {
        const header = BOM + csvLine(COLUMNS.map((column) => MARKS_HEADINGS[column][lang]));
        folder.write(OUTPUT.marks, Buffer.concat([Buffer.from(header), ...rows]));
      } else if (rows.length > 0) {
        folder.extendMarks(await edited.workbook.extended(rows.map((row) => JSON.parse(row.toString()))));
      }
    },
  };
}
