import type { Engine } from "../engine/engine.ts";
import { EXCHANGE_TYPES } from "../engine/topology.ts";
import { asTyped, tokensOf } from "./line.ts";
import { type NameKind, namesOf } from "./names.ts";
import { COMMANDS, type Command, commandNamed } from "./request.ts";

type Slot = (NameKind | "type")[];

const ENDS: Slot[] = [["exchange"], ["queue", "exchange"]];
const SLOTS: Partial<Record<Command, Slot[]>> = {
  exchange: [[], ["type"]],
  bind: ENDS,
  unbind: ENDS,
  delete: [["queue", "exchange"]],
  purge: [["queue"]],
  consume: [["queue"]],
  ack: [["consumer"]],
  nack: [["consumer"]],
  crash: [["consumer"]],
  use: [["exchange"]],
};

/** The word that is being typed, and the words that it could become. */
export function completions(typed: string, engine: Engine): { begun: string; candidates: string[] } {
  const tokens = tokensOf(typed);
  const begun = /\S$/.test(typed) ? (tokens.pop() ?? "") : "";
  const command = commandNamed(tokens[0]);
  const slot = (command && SLOTS[command]?.[tokens.length - 1]) ?? [];
  const names = slot.flatMap((kind) => (kind === "type" ? EXCHANGE_TYPES : namesOf(engine, kind)));
  // The built-in exchanges would crowd out the student's own.
  const offered = names.filter((name) => name !== "" && (begun.startsWith("amq") || !name.startsWith("amq.")));
  const words = tokens.length === 0 && begun !== "" ? COMMANDS : offered.map(asTyped);
  return { begun, candidates: [...new Set(words)].filter((word) => word.startsWith(begun)) };
}
