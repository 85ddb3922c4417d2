import type { Table, Value } from "../engine/values.ts";
import { tableLabel } from "../explain/labels.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";
import { readDuration, spellDuration } from "./line.ts";

const FULL_NAMES = {
  exchange: new Map([["ae", "alternate-exchange"]]),
  queue: new Map([
    ["ttl", "x-message-ttl"],
    ["dlx", "x-dead-letter-exchange"],
    ["dlk", "x-dead-letter-routing-key"],
    ["max", "x-max-length"],
    ["overflow", "x-overflow"],
    ["priority", "x-max-priority"],
  ]),
};
const SHORT_NAMES = new Map([...FULL_NAMES.exchange, ...FULL_NAMES.queue].map(([short, full]) => [full, short]));

/** RabbitMQ ignores an argument that it does not know, so a misspelt short name is stopped here. */
export function withFullNames(kind: keyof typeof FULL_NAMES, typed: Table): Table {
  const names = FULL_NAMES[kind];
  const expand = ([name, value]: [string, Value]): [string, Value] => {
    const full = names.get(name.toLowerCase()) ?? name;
    if (!full.startsWith("x-") && ![...names.values()].includes(full)) {
      throw new InputError(playProblem.unknownArgument(name, [...names.keys()]));
    }
    return [full, full === "x-message-ttl" && typeof value === "string" ? readDuration(value) : value];
  };
  return Object.fromEntries(Object.entries(typed).map(expand));
}

export function argumentLabels(table: Table): string[] {
  return Object.entries(table).map(([name, value]) =>
    name === "x-message-ttl" && typeof value === "number"
      ? `ttl=${spellDuration(value)}`
      : tableLabel({ [SHORT_NAMES.get(name) ?? name]: value }),
  );
}
