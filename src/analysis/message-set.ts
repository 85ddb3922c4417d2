import { checkHeader, headerDemands } from "../engine/headers.ts";
import { TopicTrie } from "../engine/topic-trie.ts";
import type { Table, Value } from "../engine/values.ts";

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
  switch (set.kind) {
    case "key":
      return trieOf([set]).match(sample.key).length > 0;
    case "header":
      return checkHeader(sample.headers, set.name, set.value) === "met";
    case "not":
      return !contains(set.part, sample, known);
    case "all":
      return set.parts.every((part) => contains(part, sample, known));
    case "any":
      return set.parts.some((part) => contains(part, sample, known));
  }
}

export function trieOf(tests: readonly KeyTest[]): TopicTrie<KeyTest> {
  const trie = new TopicTrie<KeyTest>();
  for (const test of tests) trie.add(test.pattern, test, test.wildcards);
  return trie;
}

export function testsIn(set: MessageSet): Test[] {
  const parts = new Set([set]);
  for (const part of parts) {
    if (part.kind === "not") parts.add(part.part);
    else if ("parts" in part) for (const inner of part.parts) parts.add(inner);
  }
  return [...parts].filter((part) => part.kind === "key" || part.kind === "header");
}
