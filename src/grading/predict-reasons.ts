import type { Predict } from "../course/grader.ts";
import { Engine } from "../engine/engine.ts";
import type { Rules } from "../engine/rules.ts";
import { entryText, fateText } from "../messages/grading-reasons.ts";
import type { Text } from "../messages/text.ts";
import { lookAlike } from "../messages/traps.ts";
import type { Context } from "./result.ts";
import { labelOf, type Row, type Run, sameEntries, unique, without } from "./rows.ts";
import { type Way, whyRouted, whyRoutedAtAll } from "./why-routed.ts";

const MAX_REASONS = 12;

/** A line for each entry that is missing from a row or does not belong in it. */
export function reasonsFor(
  row: Row,
  written: string[] | undefined,
  exercise: Predict,
  run: Run,
  { rules, discreet }: Context,
): Text[] {
  const { name, entries, candidates, compare } = row;
  if (written && sameEntries(row, written)) return [];
  if (!written && (discreet || entries.length === 0)) return [entryText.unanswered(name)];
  if (["codes", "reasons", "ready", "unacked", "consumers"].includes(row.about)) {
    return [entryText.differs(name, discreet ? undefined : entries)];
  }
  const given = compare === "set" ? unique(written ?? []) : (written ?? []);
  const [missing, extra] = [without(entries, given), without(given, entries)];
  if (missing.length + extra.length === 0) return [entryText.order(name, discreet ? undefined : entries)];

  const why = (entry: string, belongs: boolean): Text | undefined => {
    const way = wayOf(entry, row, exercise, rules);
    // Where routing does not account for a queue's content, the message died or was consumed.
    if (row.about === "queue" && way?.reaches === belongs) return way.why;
    const facts = [
      ...(way && row.about !== "queue" ? [way.why] : []),
      ...(discreet ? [] : [fateOf(entry, exercise, run)]),
    ];
    return facts.length > 0 ? fateText.all(facts) : undefined;
  };
  const unwanted = unique(extra)
    .slice(0, MAX_REASONS)
    .map((entry) => {
      if (entries.includes(entry)) return entryText.tooMany(name, entry);
      if (candidates.includes(entry)) return entryText.extra(name, entry, why(entry, false));
      const twin = candidates.find((candidate) => lookAlike(candidate, entry));
      return entryText.unknown(name, entry, twin, twin === undefined ? undefined : lookAlike(twin, entry));
    });
  return [
    ...(written ? [] : [entryText.unanswered(name)]),
    ...(discreet
      ? missing.slice(0, 1).map(() => entryText.lacks(name, missing.length))
      : unique(missing).map((entry) => entryText.missing(name, entry, why(entry, true)))),
    ...unwanted,
  ];
}

/** How a message was routed when it was published, for the rows that routing can decide. */
function wayOf(entry: string, { name, about }: Row, { steps, by }: Predict, rules: Rules): Way | undefined {
  if (!["queue", "lost", "returned", "routed"].includes(about)) return undefined;
  const engine = new Engine(rules);
  const trace = about === "queue" ? whyRouted : whyRoutedAtAll;
  const ways = steps.flatMap((step) => {
    const way = step.verb === "publish" && step[by] === entry && trace(engine.router, step.exchange, step, name);
    engine.apply(step);
    return way || [];
  });
  return ways.find(({ reaches }) => reaches) ?? ways[0];
}

/** What became of a message, or of a step that was refused. */
function fateOf(entry: string, { by }: Predict, { steps, observation }: Run): Text {
  const { queues, deliveries, errors, reasons } = observation;
  const isIt = ({ step }: { step: number }): boolean => labelOf(steps[step - 1], by).includes(entry);
  const holders = (all: typeof queues): [string, (typeof queues)[string]][] =>
    Object.entries(all).map(([name, messages]) => [name, messages.filter((message) => message[by] === entry)]);
  const facts = [
    ...errors.filter(isIt).map(({ step, code }) => fateText.refused(code, reasons[step] ?? "")),
    ...observation.nacked.filter(isIt).map(() => fateText.nacked),
    ...observation.returned.filter(isIt).map(() => fateText.returned),
    ...holders(deliveries).flatMap(([name, copies]) =>
      copies.length > 0 ? fateText.delivered(name, copies.length) : [],
    ),
    ...holders(queues).flatMap(([name, [copy]]) => (copy ? fateText.held(name, copy.deaths[0]) : [])),
  ];
  if (facts.length > 0) return fateText.all(facts);
  return steps.some((step) => step.verb === "publish" && step[by] === entry) ? fateText.gone : fateText.accepted;
}
