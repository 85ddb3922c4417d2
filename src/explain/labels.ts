import type { Publish } from "../engine/steps.ts";
import { type Binding, DEFAULT_EXCHANGE, type Exchange } from "../engine/topology.ts";
import type { Table } from "../engine/values.ts";
import { journeyText } from "../messages/journey.ts";
import { inBoth, type Lang, type Text } from "../messages/text.ts";
import { describeVerdict, spellValue } from "../messages/verdict.ts";
import type { Attempt, Journey } from "./journey.ts";

// How the text, the diagrams and the playground all name things.

/** As it is, unless that would hide a space, a line break or emptiness. */
export function visible(name: string): string {
  return /^[^\s\p{C}]+$/u.test(name) ? name : JSON.stringify(name);
}

export function exchangeName(name: string, lang: Lang): string {
  return name === DEFAULT_EXCHANGE ? journeyText.defaultExchange[lang] : visible(name);
}

export function exchangeLabel({ name, type }: Exchange, lang: Lang): string {
  return `${exchangeName(name, lang)} (${visible(type)})`;
}

export function tableLabel(table: Table): string {
  return Object.entries(table)
    .map(([name, value]) => `${visible(name)}=${spellValue(value)}`)
    .join(", ");
}

/** What an exchange of this type looks at in a binding. */
export function conditionLabel(type: string | undefined, binding: Binding, lang: Lang): string {
  if (type === "headers") return tableLabel(binding.arguments) || journeyText.noArguments[lang];
  return type === "fanout" && binding.key === "" ? journeyText.anyKey[lang] : visible(binding.key);
}

export function destinationLabel({ to, destination }: Binding): string {
  return `${to === "exchange" ? "exchange " : ""}${visible(destination)}`;
}

export function bindingLabel(type: string | undefined, binding: Binding, lang: Lang): string {
  return `${exchangeName(binding.source, lang)}: ${conditionLabel(type, binding, lang)} -> ${destinationLabel(binding)}`;
}

export function messageLabels({ key, headers, mandatory }: Publish): string[] {
  const optional = [tableLabel(headers), mandatory ? "mandatory" : ""];
  return [`key ${visible(key)}`, ...optional.filter(Boolean)];
}

export function describeAttempt({ verdict, key }: Attempt, message: Publish): Text {
  const reason = describeVerdict(verdict);
  return key === message.key ? reason : inBoth((lang) => journeyText.byCopyKey(key)[lang] + reason[lang]);
}

export function describeFate({ fate, queues, refusal }: Journey): Text {
  if (refusal) return journeyText.refused(refusal.code, refusal.reason);
  if (fate === "queued") return journeyText.queued(queues.map(visible));
  return fate === "returned" ? journeyText.returned : journeyText.dropped;
}
