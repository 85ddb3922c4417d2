import { distance } from "fastest-levenshtein";
import type { Exercise, Grader } from "../course/grader.ts";
import { gradingText } from "../messages/grading.ts";
import { nearest, suggest } from "../messages/nearest.ts";
import { syntaxText } from "../messages/sheet.ts";
import { type Answer, isEmpty, splitAnswers, typedText } from "../sheet/answers.ts";
import type { Sheet } from "../sheet/read.ts";
import { TOPOLOGY_FIELDS } from "../sheet/topology.ts";
import type { Note } from "./result.ts";

/** A sheet's answers, sorted to the exercises of its grader. */
export interface Located {
  answers: Map<string, Answer>;
  /** For each exercise whose answer cannot be told: its name is misspelt, or stands twice with different answers. */
  doubts: Map<string, Note>;
  notes: Note[];
}

/** The names inside an answer. A prediction's hold placeholders. */
function fieldNames(exercise: Exercise): readonly string[] {
  if (exercise.kind === "predict") return exercise.ask;
  if (exercise.kind === "witness") return [exercise.gives];
  return exercise.kind === "design" || exercise.kind === "repair" ? TOPOLOGY_FIELDS : [];
}

const MAX_STRAYS = 50;
const MAX_SLIPS = 3;

const layouts = new WeakMap<Grader, Map<string, RegExp | undefined>>();

export function layoutOf(grader: Grader): Map<string, RegExp | undefined> {
  const known = layouts.get(grader);
  if (known) return known;
  const layout = new Map(
    grader.exercises.map((exercise) => {
      const patterns = fieldNames(exercise).map((name) =>
        name.replace(/[^\w$]/g, "\\$&").replace(/\$[A-Za-z]*/g, "\\S+"),
      );
      return [exercise.id, patterns.length > 0 ? new RegExp(`^(?:${patterns.join("|")})$`) : undefined];
    }),
  );
  layouts.set(grader, layout);
  return layout;
}

export function locateAnswers(sheet: Sheet, grader: Grader): Located {
  const layout = layoutOf(grader);
  const located: Located = { answers: new Map(), doubts: new Map(), notes: [] };
  const { answers, doubts, notes } = located;
  const strays: Answer[] = [];
  for (const answer of splitAnswers(sheet.lines, layout)) {
    const { name, head } = answer;
    const earlier = answers.get(name);
    if (!layout.has(name)) strays.push(answer);
    else if (!earlier) answers.set(name, answer);
    else {
      const isClear = isEmpty(earlier) || isEmpty(answer) || typedText(earlier) === typedText(answer);
      const text = isClear
        ? gradingText.repeated(name)
        : gradingText.problem(syntaxText.conflict(name, earlier.head.number));
      notes.push({ line: head.number, text });
      if (!isClear) doubts.set(name, { line: head.number, text });
      if (isEmpty(earlier)) answers.set(name, answer);
    }
  }
  for (const stray of strays.slice(0, MAX_STRAYS)) {
    const ids = [...layout.keys()];
    const note = { line: stray.head.number, text: gradingText.unknownExercise(stray.name, suggest(stray.name, ids)) };
    notes.push(note);
    const meant = [nearest(stray.name.toLowerCase(), ids) ?? ""].find(
      (id) => distance(id, stray.name.toLowerCase()) <= MAX_SLIPS,
    );
    const answer = meant === undefined ? undefined : answers.get(meant);
    if (meant !== undefined && !isEmpty(stray) && (!answer || isEmpty(answer))) doubts.set(meant, note);
  }
  return located;
}
