import { Budget } from "../analysis/budget.ts";
import {
  allOf,
  anyOf,
  contains,
  headersMatch,
  keyEquals,
  keyMatches,
  type MessageSet,
  NOTHING,
  not,
  type Sample,
} from "../analysis/message-set.ts";
import { reach } from "../analysis/reach.ts";
import { findMessage } from "../analysis/witness.ts";
import type { Messages, Requirement } from "../course/grader.ts";
import { envelopeOf, type Router } from "../engine/router.ts";

/** Steps and not time, so that a slow machine gives the same mark. */
export const MAX_DECISION_STEPS = 100_000;

/** What stands in a counterexample where any word would do. */
export const FILLERS: readonly string[] = ["pay", "retry", "user", "stock", "mail", "web", "api", "db"];

/** A message that a topology routes against a requirement. */
export interface Breach extends Pick<Requirement, "from" | "queue"> {
  sample: Sample;
  /** True when the queue should get it and does not. */
  wanted: boolean;
}

export function setOf(messages: Messages): MessageSet {
  if (typeof messages === "string") return keyMatches(messages);
  if (Array.isArray(messages)) return anyOf(messages.map(setOf));
  if ("key" in messages) return keyEquals(messages.key);
  if ("headers" in messages) return headersMatch(messages.headers);
  return "all" in messages ? allOf(messages.all.map(setOf)) : not(setOf(messages.not));
}

export function exampleOf(messages: Messages): Sample | undefined {
  return findMessage(setOf(messages), new Budget(MAX_DECISION_STEPS), FILLERS);
}

/** A shortest breach of any requirement, over all keys and headers. Throws `OutOfSteps` when it cannot be decided. */
export function findBreach(
  router: Router,
  requirements: Requirement[],
  budget: Budget = new Budget(MAX_DECISION_STEPS),
): Breach | undefined {
  const starts = new Set(requirements.map(({ from }) => from));
  const reached = new Map([...starts].map((from) => [from, reach(router, from, budget)]));
  const faults = requirements.flatMap(({ from, queue, must, never }) => {
    const gets = reached.get(from)?.get(queue) ?? NOTHING;
    return [
      { from, queue, wanted: true, set: allOf([setOf(must), not(gets)]) },
      { from, queue, wanted: false, set: allOf([setOf(never), gets]) },
    ];
  });
  const sample = findMessage(anyOf(faults.map(({ set }) => set)), budget, FILLERS);
  if (!sample) return undefined;
  const fault = faults.find(({ set }) => contains(set, sample));
  // The engine has the last word: a proof that it contradicts is keel's fault, and must not cost a mark.
  if (
    !fault ||
    router.route(fault.from, envelopeOf(sample.key, sample.headers)).includes(fault.queue) === fault.wanted
  ) {
    throw new Error(`the engine does not confirm the counterexample ${JSON.stringify(sample)}`);
  }
  return { from: fault.from, queue: fault.queue, wanted: fault.wanted, sample };
}
