import { type Budget, OutOfSteps } from "../analysis/budget.ts";
import type { Design } from "../course/grader.ts";
import type { Router } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import { declarations, type Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Topology } from "../engine/topology.ts";
import { joinLines } from "../messages/grading.ts";
import { designText } from "../messages/grading-reasons.ts";
import type { Text } from "../messages/text.ts";
import { describeObstacle } from "../scenario/scenario.ts";
import type { Belief } from "./belief.ts";
import { engineUnder, runUnder, TRUTH } from "./misconceptions.ts";
import { remembered } from "./remembered.ts";
import { type Breach, findBreach } from "./requirements.ts";
import type { Judgement } from "./result.ts";
import { type Row, rowsOf, sameEntries } from "./rows.ts";
import { whyRouted } from "./why-routed.ts";

type Flaw = Pick<Judgement, "feedback" | "counterexample">;

/** The declarations of a design together with what it was given. */
export function stepsOf({ given }: Design, design: Topology): Step[] {
  return declarations({
    exchanges: [...given.exchanges, ...design.exchanges],
    queues: [...given.queues, ...design.queues],
    bindings: [...given.bindings, ...design.bindings],
  });
}

/** Putting a flaw into words takes longer than finding it, and a diagnosis needs none, so that is left to the caller. */
export function findFlaw(
  exercise: Design,
  steps: Step[],
  belief: Belief,
  rules: Rules,
  budget: Budget,
): (() => Flaw) | undefined {
  // The proof knows neither a tampered router nor the routing bug of 4.3.0.
  const engine = engineUnder({ widensPatterns: belief.widensPatterns }, steps, { ...rules, leaksEmptyTopicKey: false });
  for (const step of belief.rewrite?.(steps) ?? steps) {
    const refusal = engine.apply(step).find((event) => event.type === "refused");
    if (refusal) return () => ({ feedback: designText.refused(refusal.code, refusal.reason) });
  }
  const flaw = routingFlaw(exercise, engine.router, budget);
  if (flaw) return flaw;
  for (const scenario of exercise.scenarios) {
    const fault = scenarioFault(exercise, scenario, steps, belief, rules);
    if (fault) return () => ({ feedback: designText.inScenario(scenario.title, fault) });
  }
  return undefined;
}

function routingFlaw({ require }: Design, router: Router, budget: Budget): (() => Flaw) | undefined {
  for (const { from, queue } of require) {
    if (!router.exchange(from) || router.exchange(from)?.internal) return () => ({ feedback: designText.closed(from) });
    if (!router.queue(queue)) return () => ({ feedback: designText.noQueue(queue) });
  }
  const breach = findBreach(router, require, budget);
  return breach && (() => describeBreach(breach, require, router, budget));
}

function describeBreach(breach: Breach, require: Design["require"], router: Router, budget: Budget): Flaw {
  const describe = ({ from, queue, sample, wanted }: Breach): Required<Flaw> => {
    const hasHeaders = Object.keys(sample.headers).length > 0 || router.exchange(from)?.type === "headers";
    const counterexample = hasHeaders ? sample : { key: sample.key };
    const { why } = whyRouted(router, from, sample, queue);
    return { counterexample, feedback: designText.breach(counterexample, queue, wanted, why) };
  };
  // A mistyped binding lets in its own spelling, but what it misses shows the slip.
  const missed = breach.wanted
    ? undefined
    : ifDecided(() =>
        findBreach(
          router,
          require.map((each) => ({ ...each, never: [] })),
          budget,
        ),
      );
  const flaw = describe(breach);
  return missed ? { ...flaw, feedback: joinLines([flaw.feedback, describe(missed).feedback]) } : flaw;
}

/** For what only adds to the feedback, and must not change the mark. */
export function ifDecided<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfSteps) return undefined;
    throw error;
  }
}

function scenarioFault(
  exercise: Design,
  scenario: Design["scenarios"][number],
  steps: Step[],
  belief: Belief,
  rules: Rules,
): Text | undefined {
  const rowsAfter = (declared: Step[], believed: Belief): Row[] =>
    rowsOf(scenario, runUnder(believed, [...declared, ...scenario.steps], rules));
  const expected = remembered(exercise, scenario, rules, () => rowsAfter(stepsOf(exercise, exercise.solution), TRUTH));
  try {
    const actual = rowsAfter(steps, belief);
    const index = expected.findIndex((row, i) => !sameEntries(row, actual[i]?.entries ?? []));
    const [row, found] = [expected[index], actual[index]];
    return row && found && designText.rowDiffers(row.name, row.about, row.entries, found.entries);
  } catch (error) {
    const obstacle = error instanceof Halt ? error.obstacle : undefined;
    if (obstacle?.kind === "not-held") return designText.notHeld(obstacle.consumer, obstacle.body);
    if (obstacle?.kind === "endless") return describeObstacle(obstacle).cause;
    throw error;
  }
}
