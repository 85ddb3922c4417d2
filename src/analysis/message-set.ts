import { checkHeader, headerDemands } from "../engine/headers.ts";
import { wordsOf } from "../engine/topic.ts";
import { matchesTopic } from "../engine/topic-trie.ts";
import type { Table, Value } from "../engine/values.ts";
import { FEW, type Union, unionOf } from "./union.ts";

/** A message without `CC` and `BCC`, as far as routing looks at it. */
export interface Sample {
  key: string;
  headers: Table;
}

export interface KeyTest {
  kind: "key";
  pattern: string;
  wildcards: boolean;
}

/** A null value asks only that the header be there. */
export interface HeaderTest {
  kind: "header";
  name: string;
  value: Value;
}

export type Test = KeyTest | HeaderTest;

/** A set of messages, usually infinite, as a formula. Parts may be shared. */
export type MessageSet =
  Test | { kind: "all" | "any"; parts: readonly MessageSet[] } | { kind: "not"; part: MessageSet };

export const EVERYTHING: MessageSet = { kind: "all", parts: [] };
export const NOTHING: MessageSet = { kind: "any", parts: [] };

export function keyMatches(pattern: string): MessageSet {
  return { kind: "key", pattern, wildcards: true };
}

export function keyEquals(key: string): MessageSet {
  return { kind: "key", pattern: key, wildcards: false };
}

export function headersMatch(bindingArguments: Table): MessageSet {
  const { needs, compared } = headerDemands(bindingArguments);
  const tests = compared.map(
    ([name, value]): MessageSet => (name === "CC" || name === "BCC" ? NOTHING : { kind: "header", name, value }),
  );
  return needs === "all" ? allOf(tests) : anyOf(tests);
}

export function allOf(parts: readonly MessageSet[]): MessageSet {
  return combine("all", parts, EVERYTHING, NOTHING);
}

export function anyOf(parts: readonly MessageSet[]): MessageSet {
  return combine("any", parts, NOTHING, EVERYTHING);
}

function combine(kind: "all" | "any", given: readonly MessageSet[], idle: MessageSet, final: MessageSet): MessageSet {
  if (given.includes(final)) return final;
  const parts = given.filter((part) => part !== idle);
  return parts.length > 1 ? { kind, parts } : (parts[0] ?? idle);
}

export function not(set: MessageSet): MessageSet {
  if (set === EVERYTHING) return NOTHING;
  if (set === NOTHING) return EVERYTHING;
  return set.kind === "not" ? set.part : { kind: "not", part: set };
}

/** `known` holds the parts already judged for this sample. */
export function contains(set: MessageSet, sample: Sample, known: Map<MessageSet, boolean> = new Map()): boolean {
  const verdict = known.get(set) ?? judge(set, sample, known);
  known.set(set, verdict);
  return verdict;
}

function judge(set: MessageSet, sample: Sample, known: Map<MessageSet, boolean>): boolean {
  const holds = (part: MessageSet): boolean => contains(part, sample, known);
  switch (set.kind) {
    case "key":
      return isOneKey(set) ? set.pattern === sample.key : matchesTopic(set.pattern, sample.key);
    case "header":
      return checkHeader(sample.headers, set.name, set.value) === "met";
    case "not":
      return !holds(set.part);
    case "all":
      return set.parts.every(holds);
    case "any":
      return someContains(set.parts, sample, known);
  }
}

export function someContains(parts: readonly MessageSet[], sample: Sample, known: Map<MessageSet, boolean>): boolean {
  const holds = (part: MessageSet): boolean => contains(part, sample, known);
  return parts.length <= FEW ? parts.some(holds) : unionOf(parts).takes(sample) || unionOf(parts).others.some(holds);
}

export function isOneKey({ pattern, wildcards }: KeyTest): boolean {
  return !wildcards || !/[*#]/.test(pattern);
}

/** Tells whether a word or a header value occurs anywhere in the set. */
export function mentionedIn(set: MessageSet): (word: string) => boolean {
  const own = new Set<unknown>();
  const unions: Union[] = [];
  const parts = new Set([set]);
  for (const part of parts) {
    if (part.kind === "key") for (const word of wordsOf(part.pattern)) own.add(word);
    else if (part.kind === "header") own.add(part.value);
    else if (part.kind === "not") parts.add(part.part);
    else {
      const union = part.kind === "any" && part.parts.length > FEW ? unionOf(part.parts) : undefined;
      if (union) unions.push(union);
      for (const inner of union?.others ?? part.parts) parts.add(inner);
    }
  }
  return (word) => own.has(word) || unions.some((union) => union.mentions(word));
}
