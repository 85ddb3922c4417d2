import { checkHeader, headerDemands, meetsDemands } from "./headers.ts";
import { type Alignment, alignTopic } from "./topic-alignment.ts";
import type { Binding } from "./topology.ts";
import { lookUp, type Table, type Value } from "./values.ts";

export interface HeaderCheck {
  name: string;
  wanted: Value;
  found: Value | undefined;
  verdict: ReturnType<typeof checkHeader>;
}

/** Why one binding took or missed one message. `distance` is 0 for a match and ranks the misses. */
export type Verdict = { matches: boolean; distance: number } & (
  | { type: "fanout" }
  | { type: "direct"; bindingKey: string; key: string }
  | { type: "topic"; bindingKey: string; key: string; alignment: Alignment }
  | { type: "headers"; needs: "all" | "any"; checks: HeaderCheck[]; skipped: string[] }
);

export function judgeBinding(
  exchangeType: string,
  binding: Pick<Binding, "key" | "arguments">,
  message: { key: string; headers: Table },
): Verdict {
  if (exchangeType === "fanout") return { type: "fanout", matches: true, distance: 0 };
  if (exchangeType === "headers") return judgeHeaders(binding.arguments, message.headers);
  const keys = { bindingKey: binding.key, key: message.key };
  const alignment = alignTopic(binding.key, message.key);
  const distance = alignment.faults.length;
  if (exchangeType === "topic") return { type: "topic", ...keys, alignment, matches: alignment.matches, distance };
  const matches = binding.key === message.key;
  return { type: "direct", ...keys, matches, distance: matches ? 0 : Math.max(distance, 0.5) };
}

function judgeHeaders(bindingArguments: Table, headers: Table): Verdict {
  const demands = headerDemands(bindingArguments);
  const { needs, compared, skipped } = demands;
  const checks = compared.map(([name, wanted]) => ({
    name,
    wanted,
    found: lookUp(headers, name),
    verdict: checkHeader(headers, name, wanted),
  }));
  const matches = meetsDemands(demands, headers);
  const unmet = needs === "all" ? checks.filter(({ verdict }) => verdict !== "met").length : 1;
  return { type: "headers", needs, checks, skipped, matches, distance: matches ? 0 : unmet };
}
