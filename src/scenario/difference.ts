import { isDeepStrictEqual } from "node:util";
import type { Observation } from "./observation.ts";

/** One part of two observations that is not the same, such as `queues.lab.d.info`. */
export interface Difference {
  part: string;
  expected: unknown;
  actual: unknown;
}

/** Leaves out what no two runs share: the wording of refusals, and utilisation, which is a moving average. */
export function differences(expected: Observation, actual: Observation): Difference[] {
  const [left, right] = [partsOf(expected), partsOf(actual)];
  return [...new Set([...left.keys(), ...right.keys()])]
    .map((part) => ({ part, expected: left.get(part), actual: right.get(part) }))
    .filter((each) => !isDeepStrictEqual(each.expected, each.actual));
}

function partsOf({ queues, deliveries, inspections, reasons: _words, ...lists }: Observation): Map<string, unknown> {
  return new Map<string, unknown>([
    ...Object.entries(queues).map(([name, messages]) => [`queues.${name}`, messages] as const),
    ...Object.entries(deliveries).map(([name, messages]) => [`deliveries.${name}`, messages] as const),
    ["inspections", inspections.map(({ utilisation: _average, ...figures }) => figures)],
    ...Object.entries(lists),
  ]);
}
