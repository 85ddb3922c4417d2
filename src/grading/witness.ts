import { Budget } from "../analysis/budget.ts";
import { allOf, NOTHING, not, type Sample } from "../analysis/message-set.ts";
import { reach } from "../analysis/reach.ts";
import { findMessage } from "../analysis/witness.ts";
import type { Witness } from "../course/grader.ts";
import { Router } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import { declarations, publish, type Step } from "../engine/steps.ts";
import { gradingText, joinLines } from "../messages/grading.ts";
import { witnessText } from "../messages/grading-reasons.ts";
import { fieldsOf, shortText, tableOf } from "../sheet/fields.ts";
import { AnswerError, isBlank, type Node } from "../sheet/node.ts";
import { type Belief, bearsOn } from "./belief.ts";
import { diagnose, runUnder, TRUTH } from "./misconceptions.ts";
import { FILLERS, MAX_DECISION_STEPS } from "./requirements.ts";
import type { Context, Judgement } from "./result.ts";
import { whyRouted } from "./why-routed.ts";

export function judgeWitness(exercise: Witness, node: Node, { rules }: Context): Judgement {
  const { given, from, reaches, misses, points } = exercise;
  const sample = readSample(exercise, node);
  if (!sample) return { status: "blank", feedback: gradingText.blank };
  const faultsUnder = (belief: Belief): string[] => {
    const { queues } = runUnder(belief, witnessSteps(exercise, sample), rules).observation;
    return [...reaches.filter((name) => !queues[name]?.length), ...misses.filter((name) => queues[name]?.length)];
  };
  const faults = faultsUnder(TRUTH);
  if (faults.length === 0) return { status: "correct", score: points, feedback: gradingText.correct };
  const router = new Router(given, rules);
  const reasons = faults.map((queue) =>
    witnessText.fault(queue, reaches.includes(queue), whyRouted(router, from, sample, queue).why),
  );
  // Only beliefs about matching are tried: "one queue only" would account for any message that reaches too many.
  return {
    status: "wrong",
    feedback: joinLines(reasons),
    diagnosis: diagnose(
      (belief) => !belief.tamper && bearsOn(belief, witnessSteps(exercise, sample)) && faultsUnder(belief).length === 0,
    ),
  };
}

export function witnessSteps({ given, from }: Witness, sample: Sample): Step[] {
  return [...declarations(given), publish({ exchange: from, ...sample })];
}

/** A shortest right answer, if there is one. */
export function solveWitness({ given, from, reaches, misses }: Witness, rules: Rules): Sample | undefined {
  const budget = new Budget(MAX_DECISION_STEPS);
  const reached = reach(new Router(given, rules), from, budget);
  const sets = [
    ...reaches.map((name) => reached.get(name) ?? NOTHING),
    ...misses.map((name) => not(reached.get(name) ?? NOTHING)),
  ];
  return findMessage(allOf(sets), budget, FILLERS);
}

/** The name `key:` or `headers:` may be left out. */
export function readSample({ gives }: Witness, node: Node): Sample | undefined {
  const isNamed = node.kind === "map" && (gives === "key" || node.entries.some(({ name }) => name === gives));
  const value = isNamed ? fieldsOf(node, gives, [gives]).get(gives) : node;
  if (!value || isBlank(value)) return undefined;
  const only = (value.kind === "list" && value.items.length === 1 && value.items[0]) || value;
  if (gives === "key") return { key: shortText(only, "key") ?? "", headers: {} };
  const headers = tableOf(only, "headers");
  if ("CC" in headers || "BCC" in headers) throw new AnswerError(witnessText.noCopies, only.line);
  return { key: "", headers };
}
