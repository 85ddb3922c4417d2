import { KEEL_VERSION } from "../../files/installation.ts";
import type { Lang, Text } from "../../messages/text.ts";
import { type MarkedExercise, type Person, type Row, scaled, standingOf } from "../record.ts";
import type { Run, Sink, Write } from "./sink.ts";

const RESULTS_FORMAT = 1;

/** `results.json`, with a line for each submission. */
export function resultsSink(write: Write, run: Run): Sink {
  let separator = "\n";
  write(`{"format":${RESULTS_FORMAT},"keel":${JSON.stringify(KEEL_VERSION)},"submissions":[`);
  return {
    add({ person, rows }) {
      for (const row of rows) {
        write(separator + JSON.stringify(submissionOf(person, row, run)));
        separator = ",\n";
      }
    },
    finish({ labs, attention }) {
      const inLanguage = (key: string, value: Text): unknown =>
        key === "text" || key === "title" ? value[run.lang] : value;
      const list = (items: object[]): string => items.map((item) => `\n${JSON.stringify(item, inLanguage)}`).join(",");
      write(`\n],"labs":[${list(labs)}\n],"attention":[${list(attention)}\n]}\n`);
    },
  };
}

function submissionOf(person: Person, row: Row, { lang, scale }: Run): object {
  return {
    file: row.file,
    student: person.number ?? null,
    name: person.name ?? null,
    id: person.id === person.number ? undefined : person.id,
    lab: row.lab,
    status: row.status,
    score: row.score,
    max: row.max,
    scaled: scale === undefined ? undefined : scaled(row, scale),
    waiting: standingOf(row) === "waiting" || undefined,
    reason: row.reason?.[lang],
    withheld: row.withheld?.[lang],
    late: row.late,
    byHand: row.byHand,
    versions: row.versions,
    notes: row.notes.map(({ line, text }) => ({ line, text: text[lang] })),
    exercises: row.exercises.map((exercise) => exerciseOf(exercise, lang)),
  };
}

function exerciseOf(exercise: MarkedExercise, lang: Lang): object {
  const { id, status, score, max, answer, feedback, counterexample, diagnosis, byHand } = exercise;
  const diagnosed = diagnosis && { ...diagnosis, text: diagnosis.text[lang] };
  return { id, status, score, max, answer, feedback: feedback[lang], counterexample, diagnosis: diagnosed, byHand };
}
