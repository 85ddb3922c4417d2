import type { Step } from "../engine/steps.ts";
import { documentText } from "../messages/documents.ts";
import type { Problem } from "../messages/errors.ts";
import { graderFileText } from "../messages/grader-file.ts";
import type { Exercise } from "./grader.ts";
import { OUTCOMES, PLACEHOLDER, WORD_LISTS } from "./grader-words.ts";

type Refuse = (field: string, problem: Problem) => Error;

/** What one field cannot show by itself: names that point at nothing, and exercises that ask nothing. */
export function checkExercise(exercise: Exercise, refuse: Refuse): void {
  const among = (field: string, names: readonly string[], known: readonly string[]): void => {
    const stray = names.find((name) => !known.includes(name));
    if (stray !== undefined) throw refuse(field, documentText.notAmong(field, stray, [...known]));
  };
  if (exercise.kind === "predict") among("ask", exercise.ask, askable(exercise.steps));
  if (exercise.kind === "choice") {
    for (const { when } of exercise.options) {
      if (when) among("options", when.ask, askable([...exercise.steps, ...when.steps]));
    }
  }
  if (exercise.kind === "witness") {
    const queues = exercise.given.queues.map(({ name }) => name);
    for (const field of ["reaches", "misses"] as const) among(field, exercise[field], queues);
  }
  if (exercise.kind === "design" || exercise.kind === "repair") {
    const { given, solution, require, scenarios } = exercise;
    if (require.length + scenarios.length === 0) throw refuse("require", documentText.missing("require"));
    const queues = [...given.queues, ...solution.queues].map(({ name }) => name);
    for (const { queue } of require) among("require", [queue], queues);
    for (const { ask, steps } of scenarios) among("scenarios", ask, [...queues, ...askable(steps)]);
  }
}

function askable(steps: Step[]): string[] {
  const named = steps.flatMap((step) =>
    step.verb === "queue" ? step.name : step.verb === "consume" ? step.consumer : [],
  );
  return [...named, ...OUTCOMES];
}

/** Each placeholder's list, less the words that the exercise uses as they are: drawing one could spoil a trap. */
export function wordsToDraw(
  exercise: Exercise,
  listNames: Record<string, string>,
  ownLists: Record<string, string[]>,
  refuse: Refuse,
): Record<string, string[]> {
  const names = Object.keys(listNames);
  const used = [...JSON.stringify(exercise).matchAll(PLACEHOLDER)].map((match) => match[1]?.toLowerCase() ?? "");
  const stray = names.length > 0 && used.find((name) => !names.includes(name));
  if (stray) throw refuse("draw", graderFileText.undrawn(stray));
  const lists = new Map(Object.entries({ ...WORD_LISTS, ...ownLists }));
  const fixed = fixedWords(exercise);
  const draw: Record<string, string[]> = {};
  for (const [name, listName] of Object.entries(listNames)) {
    const list = lists.get(listName);
    if (!list) throw refuse("draw", documentText.notAmong(name, listName, [...lists.keys()]));
    const words = [...new Set(list)].filter((word) => !fixed.has(word));
    const rivals = Object.values(draw).filter((earlier) => earlier.some((word) => words.includes(word)));
    if (words.length <= rivals.length) throw refuse("draw", graderFileText.tooFewWords(listName));
    draw[name] = words;
  }
  return draw;
}

/** The words in an exercise's names, keys and fields, leaving out its prose and its placeholders. */
function fixedWords(exercise: Exercise): Set<string> {
  const bare = JSON.stringify({ ...exercise, id: "", draw: {} }, (_field, value) =>
    value?.zh === undefined ? value : "",
  );
  return new Set(bare.replace(PLACEHOLDER, " ").match(/\p{L}+/gu));
}
