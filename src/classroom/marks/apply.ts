import { normaliseId } from "../../course/folder.ts";
import { attentionText } from "../../messages/attention.ts";
import { InputError } from "../../messages/errors.ts";
import { marksText } from "../../messages/marks.ts";
import type { GradedLab } from "../grade-student.ts";
import {
  type Attention,
  attentionFor,
  type HandMark,
  type Person,
  type Row,
  roundMark,
  type StudentRecord,
} from "../record.ts";
import { addTo, ByNumber } from "../student.ts";
import { type Filled, fingerprintOf, keyOf, type MarksFile, TOTAL } from "./file.ts";
import type { History } from "./history.ts";

/** Puts the instructor's marks on the rows that they were written for. */
export class HandMarks {
  private readonly byPerson = new Map<Person, Filled[]>();
  private readonly unused: Set<Filled>;

  constructor(
    private readonly marks: MarksFile | undefined,
    people: Iterable<Person>,
    private readonly labs: readonly GradedLab[],
    private readonly history: History,
  ) {
    this.unused = new Set(marks?.filled);
    const index = new ByNumber<Person>();
    for (const person of this.unused.size > 0 ? people : []) {
      for (const label of [person.id, person.number]) if (label) index.add(label, person);
    }
    for (const filled of this.unused) {
      filled.lab = normaliseId(filled.lab || (labs.length === 1 ? (labs[0]?.grader.id ?? "") : ""));
      const person = index.find(filled.student);
      if (person) addTo(this.byPerson, person, filled);
    }
  }

  apply(record: StudentRecord): void {
    const own = this.byPerson.get(record.person) ?? [];
    for (const [index, { grader }] of this.labs.entries()) {
      const row = record.totals[index];
      if (!row) continue;
      const sheet = sheetFingerprint(row);
      const filled = own.filter(({ lab }) => lab === grader.id);
      if (filled.length > 0) this.mark(record, row, filled, sheet);
      this.history.note(record.person, grader.id, row.score, sheet);
    }
  }

  /** Marks for a student, lab or exercise that this run does not hold. They stay in the file. */
  leftOver(): Attention[] {
    return [...this.unused].map(({ line, student, lab, exercise }) =>
      attentionFor(undefined, null, attentionText.unusedMark(line, student, lab, exercise)),
    );
  }

  private mark(record: StudentRecord, row: Row, filled: Filled[], sheet: string): void {
    const { person } = record;
    const settle = (id: string, answer: string, computed: number | null, max: number): HandMark | undefined => {
      const rows = filled.filter(({ exercise }) => exercise === id.toLowerCase());
      if (rows.length === 0) return undefined;
      for (const each of rows) this.unused.delete(each);
      const prefix = keyOf(row.lab ?? "", id, person.id, "");
      const isCurrent = ({ key, score, comment }: Filled): boolean =>
        answer ===
        (key.startsWith(prefix)
          ? key.slice(prefix.length)
          : this.history.markedAnswer(
              `${prefix}${score}/${fingerprintOf(comment ?? "")}`,
              `${row.lab}/${person.id}`,
              sheet,
              answer,
            ));
      const current = new Set(rows.filter(isCurrent));
      const scored = rows.filter(({ score }) => score !== undefined);
      const chosen =
        scored.findLast((each) => current.has(each)) ?? scored.at(-1) ?? [...current].at(-1) ?? (rows.at(-1) as Filled);
      const place = { file: this.marks?.file ?? "", line: chosen.line };
      if ((chosen.score ?? 0) > max) throw new InputError(marksText.tooHigh(chosen.score ?? 0, max), place);
      const rival = scored.find((each) => current.has(each) && each.score !== chosen.score);
      if (rival) throw new InputError(marksText.twice(rival.line), place);
      const stale = !current.has(chosen);
      if (stale) record.attention.push(attentionFor(person, row.file, attentionText.staleMark(id, chosen.line)));
      const comment = [...current].findLast((each) => each.comment)?.comment ?? chosen.comment;
      return { score: chosen.score, comment, computed, stale };
    };
    row.exercises = row.exercises.map((exercise) => {
      const byHand = settle(exercise.id, fingerprintOf(exercise.answer), exercise.score, exercise.max);
      return byHand ? { ...exercise, score: byHand.score ?? exercise.score, byHand } : exercise;
    });
    if (row.exercises.length > 0) {
      const total = row.exercises.reduce((sum, { score }) => sum + (score ?? Number.NaN), 0);
      row.score = Number.isNaN(total) ? null : roundMark(total);
    }
    row.byHand = settle(TOTAL, sheet, row.score, row.max ?? 0);
    row.score = row.byHand?.score ?? row.score;
  }
}

export function sheetFingerprint({ status, exercises }: Row): string {
  return fingerprintOf(`${status}\0${exercises.map(({ answer }) => answer).join("\0")}`);
}
