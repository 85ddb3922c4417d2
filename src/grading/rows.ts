import type { Trial } from "../course/grader.ts";
import { OUTCOMES, type Outcome } from "../course/grader-words.ts";
import type { Received } from "../engine/events.ts";
import type { Step } from "../engine/steps.ts";
import type { Observation } from "../scenario/observation.ts";

/** Steps, and what came of them. */
export interface Run {
  steps: readonly Step[];
  observation: Observation;
}

/** One line of a prediction, with its true content. */
export interface Row {
  name: string;
  about: "queue" | "consumer" | Outcome;
  entries: string[];
  /** Everything that could reasonably be written in it. */
  candidates: string[];
  compare: Trial["compare"];
}

const REPLY_CODES = ["403", "404", "406", "541"];
const DEATH_REASONS = ["rejected", "expired", "maxlen"];

export function rowsOf({ ask, by, compare }: Omit<Trial, "steps">, { steps, observation }: Run): Row[] {
  const { queues, deliveries, returned, errors, inspections } = observation;
  const published = unique(steps.flatMap((step) => (step.verb === "publish" ? step[by] : [])));
  const labels = (list: { step: number }[]): string[] => list.flatMap(({ step }) => labelOf(steps[step - 1], by));
  const known = (list: Received[]): string[] => list.map((message) => message[by]);

  return ask.map((name): Row => {
    const about = subjectOf(name, steps);
    const row = (entries: string[], candidates: string[], how: Row["compare"] = "set"): Row => ({
      name,
      about,
      // Where order does not count, entries stand in the order of the steps, so that equal rows are spelt alike.
      entries:
        how === "order"
          ? entries
          : (how === "set" ? unique(entries) : entries).toSorted(
              (a, b) => candidates.indexOf(a) - candidates.indexOf(b),
            ),
      candidates: unique([...candidates, ...entries]),
      compare: how,
    });
    switch (about) {
      case "queue":
        return row(known(queues[name] ?? []), published, compare);
      case "consumer":
        return row(known(deliveries[name] ?? []), published, compare);
      case "returned":
      case "confirmed":
      case "nacked":
        return row(labels(observation[about]), published);
      case "routed":
        return row(labels(observation.routed.filter(({ routed }) => routed)), published);
      case "lost":
        return row(labels(observation.unseen.filter((a) => !returned.some((b) => a.step === b.step))), published);
      case "refused":
        return row(
          labels(errors),
          steps.flatMap((step) => labelOf(step, by)),
        );
      case "codes":
        return row(
          errors.map(({ code }) => String(code)),
          REPLY_CODES,
          "order",
        );
      case "redelivered":
        return row(
          known(
            Object.values(deliveries)
              .flat()
              .filter(({ redelivered }) => redelivered),
          ),
          published,
        );
      case "reasons": {
        const held = ask.flatMap((each) => (subjectOf(each, steps) === "queue" && queues[each]) || []);
        return row(
          held.flatMap(({ deaths }) => deaths[0]?.reason ?? []),
          DEATH_REASONS,
          "order",
        );
      }
      default:
        return row(
          inspections.map((figures) => String(figures[about])),
          [],
          "order",
        );
    }
  });
}

/** A queue or consumer outranks an outcome of the same name. A name that is none of them is a missing queue. */
export function subjectOf(name: string, steps: readonly Step[]): Row["about"] {
  if (steps.some((step) => step.verb === "queue" && step.name === name)) return "queue";
  if (steps.some((step) => step.verb === "consume" && step.consumer === name)) return "consumer";
  return OUTCOMES.find((outcome) => outcome === name) ?? "queue";
}

/** What a student calls a step: its message, its binding key, or the name that it declares. */
export function labelOf(step: Step | undefined, by: Trial["by"]): string[] {
  if (step?.verb === "publish") return [step[by]];
  if (step?.verb === "bind") return [step.key];
  return step?.verb === "exchange" || step?.verb === "queue" ? [step.name] : [];
}

export function sameEntries({ entries, compare }: Row, others: readonly string[]): boolean {
  const normal = (list: readonly string[]): readonly string[] =>
    compare === "order" ? list : (compare === "set" ? unique(list) : list).toSorted();
  const [left, right] = [normal(entries), normal(others)];
  return left.length === right.length && left.every((entry, index) => entry === right[index]);
}

export function unique(list: readonly string[]): string[] {
  return [...new Set(list)];
}

/** Each of `others` cancels one copy. */
export function without(list: readonly string[], others: readonly string[]): string[] {
  const left = [...others];
  return list.filter((entry) => !left.includes(entry) || !left.splice(left.indexOf(entry), 1));
}
