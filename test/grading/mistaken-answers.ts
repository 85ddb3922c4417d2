import type { Grader } from "../../src/course/grader.ts";
import { type Rules, rulesFor } from "../../src/engine/rules.ts";
import { type Draw, diceFor, drawLetters, drawWords } from "../../src/grading/draw.ts";
import { fillerOf } from "../../src/grading/fill.ts";
import type { Instance } from "../../src/grading/instance.ts";
import { beliefsOf, MISCONCEPTIONS, unlessHalted } from "../../src/grading/misconceptions.ts";
import { remembered } from "../../src/grading/remembered.ts";
import { solutionOf } from "../../src/grading/solutions.ts";

export interface MistakenAnswer {
  exercise: string;
  misconception: string;
  answer: string;
}

/** The wrong answers to predictions and choices that misconceptions lead to. */
export function mistakenAnswers(grader: Grader, draw: Draw): MistakenAnswer[] {
  const { rules = rulesFor(grader.rabbitmq) } = draw;
  return grader.exercises.flatMap((exercise) => {
    const dice = diceFor(grader, exercise, draw);
    if (exercise.kind === "choice") return mistakesIn({ exercise, letters: drawLetters(exercise, dice) }, rules);
    if (exercise.kind !== "predict") return [];
    const words = drawWords(exercise, dice);
    const mistakes = remembered(exercise, mistakesIn, rules, () => mistakesIn({ exercise, letters: [] }, rules));
    return mistakes.map((each) => ({ ...each, answer: fillerOf(each.answer)(words) }));
  });
}

/** Where several misconceptions lead to one answer, the first is named. */
export function mistakesIn(instance: Instance, rules: Rules): MistakenAnswer[] {
  const seen = new Set([solutionOf(instance, rules)]);
  return MISCONCEPTIONS.flatMap((each) =>
    beliefsOf(each).flatMap((belief) => {
      const answer = unlessHalted(() => solutionOf(instance, rules, belief, each.id));
      if (answer === undefined || seen.has(answer)) return [];
      seen.add(answer);
      return { exercise: instance.exercise.id, misconception: each.id, answer };
    }),
  );
}
