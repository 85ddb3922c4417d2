import type { Attention } from "../../classroom/record.ts";
import { escapeMarkup } from "../../files/markup.ts";
import type { Diagnosis } from "../../grading/result.ts";
import { CONCERNS, type Concern } from "../../messages/attention.ts";

export function outOf(score: number | null, max: number | null): string {
  return max === null ? "-" : `${score ?? "-"}/${max}`;
}

export function experimentCommand({ lab, experiment }: Diagnosis): string {
  return `keel lab ${lab} --only ${experiment}`;
}

/** The kinds that occur, most urgent first. */
export function byKind(attention: readonly Attention[]): [Concern["kind"], Attention[]][] {
  const kinds = Object.keys(CONCERNS) as Concern["kind"][];
  return kinds
    .map((kind): [Concern["kind"], Attention[]] => [kind, attention.filter((each) => each.kind === kind)])
    .filter(([, items]) => items.length > 0);
}

export function whoIs({ student, name, file }: Attention): string {
  return [student, name].filter(Boolean).join(" ") || (file ?? "");
}

/** Messages put keys and patterns in backticks. */
export function proseHtml(text: string): string {
  return escapeMarkup(text).replace(/`([^`\s]+)`/g, "<code>$1</code>");
}
