import type { Runner } from "../broker/types.ts";
import { bannerText } from "../messages/banner.ts";
import { describeProblem, type Problem } from "../messages/errors.ts";
import type { Lang } from "../messages/text.ts";
import { colour, printable, wrap } from "./terminal.ts";

/** Opens every result: what produced it, and why nothing better did. */
export function brokerBanner({ info, passedOver }: Pick<Runner, "info" | "passedOver">, lang: Lang): string[] {
  const { kind, version } = info;
  const reasons = passedOver.flatMap((problem) => problemLines(problem, "  - ", lang)).map(colour.dim);
  if (kind !== "sim") return [colour.green(printable(bannerText.real(kind, version)[lang])), ...reasons];
  return [
    colour.yellow(bannerText.simulated(version)[lang]),
    ...reasons,
    ...wrap(bannerText.getRealBroker[lang]).map(colour.dim),
  ];
}

export function problemLines(problem: Problem, prefix: string, lang: Lang): string[] {
  return wrap(printable(describeProblem(problem, undefined, lang)), prefix);
}
