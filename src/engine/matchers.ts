import { type HeaderDemands, headerDemands, meetsDemands } from "./headers.ts";
import { Halt } from "./stops.ts";
import { TopicTrie } from "./topic-trie.ts";
import type { Binding } from "./topology.ts";
import type { Table } from "./values.ts";

/** One exchange type's way of choosing among its bindings. */
export interface Matcher {
  add(binding: Binding): void;
  match(key: string, headers: Table): readonly Binding[];
}

export function matcherFor(type: string): Matcher {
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

function directMatcher(): Matcher {
  const byKey = new Map<string, Binding[]>();
  return {
    add: (binding) => byKey.get(binding.key)?.push(binding) ?? byKey.set(binding.key, [binding]),
    match: (key) => byKey.get(key) ?? [],
  };
}

function topicMatcher(): Matcher {
  const trie = new TopicTrie<Binding>();
  return { add: (binding) => trie.add(binding.key, binding), match: (key) => trie.match(key) };
}

function fanoutMatcher(): Matcher {
  const bindings: Binding[] = [];
  return { add: (binding) => bindings.push(binding), match: () => bindings };
}

function headersMatcher(): Matcher {
  const entries: { binding: Binding; demands: HeaderDemands }[] = [];
  return {
    add: (binding) => entries.push({ binding, demands: headerDemands(binding.arguments) }),
    match: (_key, headers) =>
      entries.filter(({ demands }) => meetsDemands(demands, headers)).map(({ binding }) => binding),
  };
}
