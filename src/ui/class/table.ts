import type { Run, Sink } from "../../classroom/output/sink.ts";
import {
  labelOf,
  type MarkedExercise,
  type Person,
  type Row,
  type StudentRecord,
  scaled,
  standingOf,
} from "../../classroom/record.ts";
import { STATUS_NAMES } from "../../messages/check.ts";
import { classText, STANDINGS } from "../../messages/classroom.ts";
import { handMarkText } from "../../messages/report.ts";
import { feedbackLines } from "../check.ts";
import { colour, printable, table, wrap } from "../terminal.ts";
import { outOf } from "./wording.ts";

const COLOURS = {
  correct: colour.green,
  partial: colour.yellow,
  wrong: colour.red,
  invalid: colour.red,
  blank: colour.dim,
  manual: colour.cyan,
};

/** A line for each row, and with `inFull` each exercise's feedback too. */
export class ScoreTable implements Sink {
  private readonly rows: string[][] = [];
  private readonly details: string[] = [];

  constructor(
    private readonly run: Run,
    private readonly inFull: boolean,
  ) {}

  add({ person, rows }: StudentRecord): void {
    const { lang, scale } = this.run;
    for (const row of rows) {
      const status = STANDINGS[standingOf(row)][lang] + (row.late ? `, ${classText.late[lang]}` : "");
      const score = outOf(scaled(row, scale), row.max === null ? null : (scale ?? row.max));
      const cells = [
        person.number ?? "-",
        person.name ?? "",
        row.lab ?? "-",
        score,
        status,
        row.file?.replace(/.*\//, "") ?? "",
      ];
      this.rows.push(cells.map((cell) => printable(cell.replaceAll("\n", " ").slice(0, 60))));
      if (this.inFull && row.exercises.length > 0) this.details.push(...this.sheetLines(person, row), "");
    }
  }

  finish(): void {}

  lines(): string[] {
    const { student, name, labColumn, score, status, file } = classText;
    const [header = "", ...rows] = table([
      [student, name, labColumn, score, status, file].map((text) => text[this.run.lang]),
      ...this.rows,
    ]);
    return this.details.concat(colour.bold(header), rows, "");
  }

  private sheetLines(person: Person, row: Row): string[] {
    const { lang } = this.run;
    const title = [
      `${labelOf(person)} ${person.name ?? ""}`.trim(),
      classText.lab(row.lab ?? "")[lang],
      outOf(row.score, row.max),
    ].join("  ");
    const heads = table(
      row.exercises.map(({ id, score, max }) => [id, max > 0 ? outOf(score, max) : ""]).map((cells) => [...cells, "|"]),
    );
    return [
      colour.bold(printable(title)),
      ...row.notes.flatMap(({ line, text }) => wrap(printable(classText.line(line, text)[lang]), "  ! ")),
      ...row.exercises.flatMap((exercise, index) => [
        `  ${heads[index]?.slice(0, -1)}${COLOURS[exercise.status](STATUS_NAMES[exercise.status][lang])}`,
        ...this.feedbackOn(exercise),
      ]),
    ];
  }

  private feedbackOn(exercise: MarkedExercise): string[] {
    const { lang } = this.run;
    const byHand = exercise.byHand ? wrap(printable(handMarkText(exercise.byHand)[lang]), "    ") : [];
    return [...feedbackLines(exercise, undefined, lang), ...byHand];
  }
}
