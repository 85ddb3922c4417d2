import { distance } from "fastest-levenshtein";
import type { Exercise, Grader } from "../course/grader.ts";
import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { gradingText } from "../messages/grading.ts";
import { nearest } from "../messages/nearest.ts";
import { syntaxText } from "../messages/sheet.ts";
import { type Answer, isEmpty, type Layout, splitAnswers, typedText } from "../sheet/answers.ts";
import type { Sheet } from "../sheet/read.ts";
import { TOPOLOGY_FIELDS } from "../sheet/topology.ts";
import { fillerOf } from "./fill.ts";
import type { Note } from "./result.ts";

/** A sheet's answers, sorted to the exercises of its grader. */
export interface Located {
  answers: Map<string, Answer>;
  /** For each exercise whose answer cannot be told: its name is misspelt, or stands twice with different answers. */
  doubts: Map<string, Note>;
  notes: Note[];
}

const MAX_NOTES = 50;
const MAX_SLIPS = 3;

const layouts = new WeakMap<Grader, Layout>();

export function layoutOf(grader: Grader): Layout {
  const layout = layouts.get(grader) ?? new Map(grader.exercises.map((each) => [each.id, fieldPattern(each)]));
  layouts.set(grader, layout);
  return layout;
}

/** Matches the names inside an answer, whichever words are drawn. */
function fieldPattern(exercise: Exercise): RegExp | undefined {
  if (exercise.kind === "choice" || exercise.kind === "explain") return undefined;
  const names =
    exercise.kind === "predict" ? exercise.ask : exercise.kind === "witness" ? [exercise.gives] : TOPOLOGY_FIELDS;
  const anyWord = new Map(Object.entries(exercise.draw).map(([name, words]) => [name, `(?:${words.join("|")})`]));
  const patterns = names.map((name) => fillerOf(name.replace(/[^\w$]/g, "\\$&"))(anyWord).replaceAll("$", "\\$"));
  return new RegExp(`^(?:${patterns.join("|")})$`, "i");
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
      if (notes.length < MAX_NOTES) notes.push({ line: head.number, text });
      if (!isClear) doubts.set(name, { line: head.number, text });
      if (isEmpty(earlier)) answers.set(name, answer);
    }
  }
  for (const stray of strays.slice(0, MAX_NOTES)) {
    const name = stray.name.slice(0, MAX_NAME_BYTES);
    const typed = name.toLowerCase();
    const meant = nearest(typed, [...layout.keys()]) ?? "";
    const note = { line: stray.head.number, text: gradingText.unknownExercise(name, meant) };
    notes.push(note);
    const answer = answers.get(meant);
    if (distance(typed, meant) <= MAX_SLIPS && !isEmpty(stray) && (!answer || isEmpty(answer))) doubts.set(meant, note);
  }
  return located;
}
