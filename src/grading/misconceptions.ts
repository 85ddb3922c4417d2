import { Engine } from "../engine/engine.ts";
import type { Rules } from "../engine/rules.ts";
import type { Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import { countHashWords } from "../engine/topic.ts";
import { MISCONCEPTION_TEXT, type MisconceptionId } from "../messages/misconceptions.ts";
import { runOn } from "../scenario/simulate.ts";
import type { Belief } from "./belief.ts";
import { DELIVERY_BELIEFS } from "./mistaken-delivery.ts";
import { ROUTING_BELIEFS } from "./mistaken-routing.ts";
import type { Diagnosis } from "./result.ts";
import type { Run } from "./rows.ts";

/** Each misconception can be held in more than one form. */
const BELIEFS: Record<MisconceptionId, Belief[]> = { ...ROUTING_BELIEFS, ...DELIVERY_BELIEFS };

/** Where two of them give the same answer, the earlier is named. */
export const MISCONCEPTIONS: readonly Diagnosis[] = Object.entries(MISCONCEPTION_TEXT).map(
  ([id, [lab, experiment, text]]) => ({ id, text, lab, experiment }),
);

export function beliefsOf({ id }: Diagnosis): Belief[] {
  return BELIEFS[id as MisconceptionId];
}

/** The first misconception that accounts for an answer. Call it only for an answer that the true rules reject. */
export function diagnose(accounts: (belief: Belief, id: string) => boolean): Diagnosis | undefined {
  return MISCONCEPTIONS.find((each) => beliefsOf(each).some((belief) => accounts(belief, each.id)));
}

export const TRUTH: Belief = {};

/** An engine that works as someone with this belief expects. */
export function engineUnder(belief: Belief, written: readonly Step[], rules: Rules): Engine {
  // A rewritten pattern may hold more `#` than the one that was written, and only the written one can be refused.
  const isLifted =
    belief.widensPatterns &&
    written.every((step) => step.verb !== "bind" || countHashWords(step.key) <= rules.maxHashWords);
  const engine = new Engine(isLifted ? { ...rules, maxHashWords: Number.POSITIVE_INFINITY } : rules);
  belief.tamper?.(engine);
  return engine;
}

export function runUnder(belief: Belief, written: readonly Step[], rules: Rules): Run {
  const steps = belief.rewrite?.(written) ?? written;
  return { steps, observation: runOn(engineUnder(belief, written, rules), steps) };
}

/** Steps that cannot be run to the end under a belief were not answered with it. */
export function unlessHalted<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Halt) return undefined;
    throw error;
  }
}
