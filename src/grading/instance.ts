import type { Exercise, Grader } from "../course/grader.ts";
import type { Step } from "../engine/steps.ts";
import { type Dice, type Draw, diceFor, drawLetters, drawWords, shuffled } from "./draw.ts";
import { fill } from "./fill.ts";

/** An exercise as one student sees it. */
export interface Instance {
  exercise: Exercise;
  /** The letter of each option of a choice. */
  letters: string[];
}

export function instanceOf(grader: Grader, template: Exercise, draw: Draw): Instance {
  const dice = diceFor(grader, template, draw);
  const letters = template.kind === "choice" ? drawLetters(template, dice) : [];
  const exercise = fill(template, drawWords(template, dice));
  if (exercise.kind !== "predict" || !exercise.shuffle) return { exercise, letters };
  return {
    exercise: { ...exercise, steps: shufflePublishes(exercise.steps, dice), ask: shuffled(exercise.ask, dice) },
    letters,
  };
}

/** Only neighbours change places, so every message meets the topology that it was written for. */
function shufflePublishes(steps: Step[], dice: Dice): Step[] {
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (step.verb === "publish" && run?.[0]?.verb === "publish") run.push(step);
    else runs.push([step]);
  }
  return runs.flatMap((run) => (run.length > 1 ? shuffled(run, dice) : run));
}
