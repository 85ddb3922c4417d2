import { JUNIT_END, JUNIT_START, junitSuite, type TestCase } from "../../files/junit.ts";
import { STANDINGS } from "../../messages/classroom.ts";
import type { Lang } from "../../messages/text.ts";
import { type MarkedExercise, type Row, standingOf } from "../record.ts";
import type { Sink, Write } from "./sink.ts";

/** A suite for each row, and a case for each exercise. */
export function junitSink(write: Write, lang: Lang): Sink {
  write(JUNIT_START);
  return {
    add({ person, rows }) {
      for (const [index, row] of rows.entries()) {
        const repeat = rows.findIndex(({ lab }) => lab === row.lab) < index ? `-${index + 1}` : "";
        const cases =
          row.exercises.length > 0 ? row.exercises.map((each) => caseOf(each, lang)) : [wholeCase(row, lang)];
        write(junitSuite({ name: `lab${row.lab ?? ""}.${person.id}${repeat}`, cases }));
      }
    },
    finish: () => write(JUNIT_END),
  };
}

function caseOf({ id: name, score, max, feedback }: MarkedExercise, lang: Lang): TestCase {
  if (score === null || max === 0) return { name, outcome: "skipped", detail: feedback[lang] };
  return score >= max
    ? { name, outcome: "passed" }
    : { name, outcome: "failure", detail: `${score}/${max} ${feedback[lang]}` };
}

function wholeCase(row: Row, lang: Lang): TestCase {
  const standing = standingOf(row);
  const outcome = standing === "unreadable" || standing === "withheld" ? "error" : "skipped";
  return { name: "sheet", outcome, detail: (row.withheld ?? row.reason ?? STANDINGS[standing])[lang] };
}
