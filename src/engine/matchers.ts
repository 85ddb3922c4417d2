import { type HeaderDemands, headerDemands, meetsDemands } from "./headers.ts";
import { Halt } from "./stops.ts";
import { TopicTrie } from "./topic-trie.ts";
import type { Binding } from "./topology.ts";
import type { Table } from "./values.ts";

/** One exchange type's way of choosing among its bindings. */
export interface Matcher<T> {
  add(binding: Binding, value: T): void;
  match(key: string, headers: Table): readonly T[];
}

export function matcherFor<T>(type: string): Matcher<T> {
  switch (type) {
    case "direct":
      return directMatcher();
    case "topic":
      return topicMatcher();
    case "fanout":
      return fanoutMatcher();
    case "headers":
      return headersMatcher();
    default:
      throw new Halt({ kind: "unmodelled", feature: `type: ${type}` });
  }
}

function directMatcher<T>(): Matcher<T> {
  const byKey = new Map<string, T[]>();
  return {
    add: ({ key }, value) => byKey.get(key)?.push(value) ?? byKey.set(key, [value]),
    match: (key) => byKey.get(key) ?? [],
  };
}

function topicMatcher<T>(): Matcher<T> {
  const trie = new TopicTrie<T>();
  return { add: ({ key }, value) => trie.add(key, value), match: (key) => trie.match(key) };
}

function fanoutMatcher<T>(): Matcher<T> {
  const values: T[] = [];
  return { add: (_binding, value) => values.push(value), match: () => values };
}

function headersMatcher<T>(): Matcher<T> {
  const entries: { value: T; demands: HeaderDemands }[] = [];
  return {
    add: (binding, value) => entries.push({ value, demands: headerDemands(binding.arguments) }),
    match: (_key, headers) => entries.filter(({ demands }) => meetsDemands(demands, headers)).map(({ value }) => value),
  };
}
