import type { Lang } from "../messages/text.ts";
import { describeVerdict } from "../messages/verdict.ts";
import type { Comparison } from "./comparison.ts";
import type { Attempt } from "./journey.ts";
import type { Answer } from "./question.ts";

// The shapes that `--json` prints.

export function comparisonReport({ type, pattern, key, verdict, notes }: Comparison, lang: Lang): object {
  const words = verdict.type === "topic" ? verdict.alignment.columns : undefined;
  const reason = describeVerdict(verdict)[lang];
  return { type, pattern, key, matches: verdict.matches, reason, words, notes: notes.map((note) => note[lang]) };
}

export function journeyReport(
  { journey, source, part, step, unmade, sequel }: Answer,
  version: string,
  lang: Lang,
): object {
  const attemptReport = ({ binding, verdict }: Attempt): object => ({
    ...binding,
    matches: verdict.matches,
    reason: describeVerdict(verdict)[lang],
  });
  const { exchange, key, headers, mandatory } = journey?.message ?? {};
  return {
    broker: { kind: "sim", version },
    ...(source.selector && part.name ? { [source.selector]: part.name } : {}),
    message: { step, exchange, key, headers, mandatory },
    fate: journey?.fate,
    queues: journey?.queues,
    hops: journey?.hops.map(({ exchange, attempts, alternate }) => ({
      exchange: exchange.name,
      type: exchange.type,
      bindings: attempts.map(attemptReport),
      alternate,
    })),
    nearest: journey?.nearest && attemptReport(journey.nearest),
    refusal: journey?.refusal,
    unmade,
    afterwards: sequel,
  };
}
