import { type Format, resultLines } from "../course/lab-output.ts";
import type { Step } from "../engine/steps.ts";
import type { Lang } from "../messages/text.ts";
import type { Observation } from "../scenario/observation.ts";
import { colour, printable, wrap } from "./terminal.ts";

/** Everything in an observation, in the course's format, ready to print. */
export function observationLines(
  steps: readonly Step[],
  observation: Observation,
  lang: Lang,
  format?: Format,
): string[] {
  return resultLines(steps, observation, lang, format).flatMap(({ text, aside }) => [
    text,
    ...(aside ? wrap(printable(aside), "    ").map(colour.dim) : []),
  ]);
}
