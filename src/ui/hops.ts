import { alternateOf } from "../engine/topology.ts";
import type { Attempt, Hop, Journey } from "../explain/journey.ts";
import { conditionLabel, describeAttempt, destinationLabel, visible } from "../explain/labels.ts";
import { journeyText } from "../messages/journey.ts";
import type { Lang } from "../messages/text.ts";
import { mark } from "./comparison.ts";
import { colour, pad, printable, width, wrap } from "./terminal.ts";

const REASON_INDENT = "      ";

/** A line for each binding, with its reason beside it where that fits and under it where not. */
export function attemptLines(hop: Hop, attempts: Attempt[], journey: Journey, lang: Lang, columns: number): string[] {
  const rows = attempts.map((attempt) => ({
    matches: attempt.verdict.matches,
    condition: printable(conditionLabel(hop.exchange.type, attempt.binding, lang)),
    destination: printable(destinationLabel(attempt.binding)),
    reason: printable(describeAttempt(attempt, journey.message)[lang]),
  }));
  const conditions = widestShortCell(
    rows.map(({ condition }) => condition),
    columns,
  );
  const destinations = widestShortCell(
    rows.map(({ destination }) => destination),
    columns,
  );
  return rows.flatMap(({ matches, condition, destination, reason }) => {
    const binding = `${pad(condition, conditions)} -> ${pad(destination, destinations)}`;
    const head = `  ${mark(matches)} ${matches ? colour.green(colour.bold(binding)) : binding}`;
    if (width(head) + 2 + width(reason) <= columns) return [`${head}  ${reason}`];
    return [head.trimEnd(), ...wrap(reason, REASON_INDENT, columns)];
  });
}

/** The width of a column. One long name sticks out, and does not push every other row aside. */
export function widestShortCell(cells: string[], columns: number): number {
  return cells.reduce((most, cell) => (width(cell) > columns / 4 ? most : Math.max(most, width(cell))), 0);
}

/** What an exchange does besides trying its bindings. */
export function hopNotes({ exchange, attempts, alternate }: Hop, lang: Lang): string[] {
  const unused = alternateOf(exchange);
  if (alternate) {
    const text = alternate.exists ? journeyText.alternate : journeyText.missingAlternate;
    return [printable(text(visible(alternate.name))[lang])];
  }
  if (unused !== undefined) return [printable(journeyText.unusedAlternate(visible(unused))[lang])];
  return attempts.length === 0 ? [journeyText.noBindings[lang]] : [];
}
