import { type HeaderDemands, headerDemands, meetsDemands } from "./headers.ts";
import { Halt } from "./stops.ts";
import { TopicTrie } from "./topic-trie.ts";
import type { Binding } from "./topology.ts";
import type { Table, Value } from "./values.ts";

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

/** A binding is filed under header values that it cannot match without, so a message meets only a few. */
function headersMatcher<T>(): Matcher<T> {
  type Entry = { value: T; demands: HeaderDemands; order: number };
  const filed = new Map<Value, Entry[]>();
  const unfiled: Entry[] = [];
  const crowd = (wanted: Value): number => filed.get(wanted)?.length ?? 0;
  let count = 0;
  return {
    add: (binding, value) => {
      const entry = { value, demands: headerDemands(binding.arguments), order: count++ };
      const { needs, compared } = entry.demands;
      const plain = compared.map(([, wanted]) => wanted).filter((wanted) => typeof wanted !== "object");
      if (plain.length < (needs === "all" ? 1 : compared.length)) unfiled.push(entry);
      const under = needs === "all" ? plain.sort((a, b) => crowd(a) - crowd(b)).slice(0, 1) : plain;
      for (const wanted of under) filed.get(wanted)?.push(entry) ?? filed.set(wanted, [entry]);
    },
    match: (_key, headers) =>
      [...new Set([...unfiled, ...Object.values(headers).flatMap((given) => filed.get(given) ?? [])])]
        .filter(({ demands }) => meetsDemands(demands, headers))
        .sort((a, b) => a.order - b.order)
        .map(({ value }) => value),
  };
}
