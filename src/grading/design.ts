import { Budget, OutOfSteps } from "../analysis/budget.ts";
import type { Design } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import type { Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Topology } from "../engine/topology.ts";
import { gradingText, joinLines } from "../messages/grading.ts";
import { designText } from "../messages/grading-reasons.ts";
import { describeObstacle } from "../scenario/scenario.ts";
import type { Node } from "../sheet/node.ts";
import { readTopology } from "../sheet/topology.ts";
import { type Belief, bearsOn } from "./belief.ts";
import { beyond, countChanges } from "./changes.ts";
import { findFlaw, ifDecided, stepsOf } from "./flaws.ts";
import { ignoredArguments } from "./ignored-arguments.ts";
import { diagnose, TRUTH, unlessHalted } from "./misconceptions.ts";
import { MAX_DECISION_STEPS } from "./requirements.ts";
import type { Context, Judgement } from "./result.ts";

export const MAX_DESIGN_PARTS = 1000;
export const EMPTY_TOPOLOGY: Topology = { exchanges: [], queues: [], bindings: [] };

export function judgeDesign(exercise: Design, node: Node, { rules }: Context): Judgement {
  const { given, broken, between, changes: allowed = Number.POSITIVE_INFINITY, points } = exercise;
  const written = readTopology(node, between);
  // A section that a repair leaves out stays as it was.
  const design = written && beyond({ ...(broken ?? EMPTY_TOPOLOGY), ...written }, given);
  const changes = design && broken && countChanges(broken, design);
  if (!design || changes === 0) return { status: "blank", feedback: design ? designText.unchanged : gradingText.blank };
  const steps = stepsOf(exercise, design);
  if (steps.length > MAX_DESIGN_PARTS) return { status: "invalid", feedback: designText.tooMany(MAX_DESIGN_PARTS) };

  try {
    const flaw = findFlaw(exercise, steps, TRUTH, rules, new Budget(MAX_DECISION_STEPS))?.();
    if (flaw) {
      const feedback = joinLines([flaw.feedback, ...ignoredArguments(design)]);
      return { status: "wrong", ...flaw, feedback, diagnosis: diagnoseDesign(exercise, steps, rules) };
    }
  } catch (error) {
    if (error instanceof OutOfSteps) return { status: "invalid", feedback: designText.undecided(MAX_DECISION_STEPS) };
    if (!(error instanceof Halt)) throw error;
    return { status: "invalid", feedback: designText.unjudged(describeObstacle(error.obstacle).cause) };
  }
  if (changes && changes > allowed) return { status: "wrong", feedback: designText.tooManyChanges(changes, allowed) };
  const feedback = designText.proved(exercise.require.length > 0, exercise.scenarios.length);
  return { status: "correct", score: points, feedback };
}

export function behaves(exercise: Design, design: Topology, rules: Rules): boolean {
  return !findFlaw(exercise, stepsOf(exercise, design), TRUTH, rules, new Budget(MAX_DECISION_STEPS));
}

/** A misconception under which the design would be right. All of them share one budget. */
function diagnoseDesign(exercise: Design, steps: Step[], rules: Rules): Judgement["diagnosis"] {
  const budget = new Budget(MAX_DECISION_STEPS);
  const all = [...steps, ...exercise.scenarios.flatMap((scenario) => scenario.steps)];
  const accounts = (belief: Belief): boolean =>
    (Boolean(belief.rewrite) || exercise.scenarios.length > 0) &&
    bearsOn(belief, all) &&
    unlessHalted(() => !findFlaw(exercise, steps, belief, rules, budget)) === true;
  return ifDecided(() => diagnose(accounts));
}
