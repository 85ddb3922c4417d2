import type { Sample } from "../analysis/message-set.ts";
import type { Binding } from "../engine/topology.ts";
import { quote, type Text } from "./text.ts";

const MAX_LISTED = 10;

export const KINDS = {
  exchange: { zh: "交换机", en: "exchange" },
  queue: { zh: "队列", en: "queue" },
  binding: { zh: "绑定", en: "binding" },
  policy: { zh: "策略", en: "policy" },
  "operator-policy": { zh: "运维策略", en: "operator policy" },
};

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function listed(names: readonly string[]): Text {
  const shown = names.slice(0, MAX_LISTED).map(quote);
  const rest = names.length - shown.length;
  return {
    zh: shown.join("、") + (rest > 0 ? ` 等 ${names.length} 个` : ""),
    en: shown.join(", ") + (rest > 0 ? ` and ${rest} more` : ""),
  };
}

export function exchangeName(name: string): Text {
  return name === "" ? { zh: '默认交换机 ""', en: "the default exchange" } : { zh: quote(name), en: quote(name) };
}

export function arrow({ source, to, destination, key, arguments: table }: Binding): string {
  const details = Object.keys(table).length > 0 ? `, ${JSON.stringify(table)}` : "";
  return `${quote(source)} → ${to === "exchange" ? "exchange " : ""}${quote(destination)} (${quote(key)}${details})`;
}

export function sampleText({ key, headers }: Sample): Text {
  const table = Object.keys(headers).length > 0 ? JSON.stringify(headers) : undefined;
  return {
    zh: `${key === "" ? 'key ""（空 key）' : `key ${quote(key)}`}${table ? ` 且 headers ${table}` : ""}`,
    en: `${key === "" ? 'the empty key ""' : `key ${quote(key)}`}${table ? ` with headers ${table}` : ""}`,
  };
}
