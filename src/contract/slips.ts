import { headerDemands } from "../engine/headers.ts";
import { isWildcard, wordsOf } from "../engine/topic.ts";
import { alternateOf, type Binding, DEFAULT_EXCHANGE } from "../engine/topology.ts";
import { findingText } from "../messages/contract-findings.ts";
import { type Finding, finding } from "./finding.ts";
import { groupBy } from "./lists.ts";
import { deadLetterExchangeOf, isSystem, type Routing } from "./routing.ts";

/** Arguments that RabbitMQ accepts and ignores, with the spelling that it acts on. */
const MISSPELT = {
  exchanges: { "x-alternate-exchange": "alternate-exchange", alternate_exchange: "alternate-exchange" },
  queues: {
    "dead-letter-exchange": "x-dead-letter-exchange",
    "dead-letter-routing-key": "x-dead-letter-routing-key",
    "message-ttl": "x-message-ttl",
    "x-deadletter-exchange": "x-dead-letter-exchange",
  },
};

/** What a broker accepts, and what seldom does what its author meant. */
export function slipsIn(routing: Routing): Finding[] {
  const { topology, guessed } = routing.vhost;
  const bySource = [...groupBy(topology.bindings, ({ source }) => source)];
  return [
    ...bySource.flatMap(([source, bindings]) => {
      const type = routing.typeOf(source);
      if (type === "fanout") return fanoutSlips(source, bindings);
      return bindings.flatMap((binding) => bindingSlip(type, binding, guessed.has(source)) ?? []);
    }),
    ...ignoredArguments(routing),
    ...unbound(routing),
  ];
}

function fanoutSlips(source: string, bindings: Binding[]): Finding[] {
  const keys = [...new Set(bindings.map(({ key }) => key))];
  return keys.length > 1
    ? [finding("note", "fanout-keys", source, findingText.fanoutKeys(source, keys), bindings[0])]
    : [];
}

function bindingSlip(type: string | undefined, binding: Binding, isGuess: boolean): Finding | undefined {
  const { key, destination } = binding;
  if (type === "headers") {
    const { needs, compared } = headerDemands(binding.arguments);
    if (compared.length > 0) return undefined;
    const severity = needs === "any" && !isGuess ? "fault" : "note";
    return finding(severity, "nothing-compared", destination, findingText.nothingCompared(binding, needs), binding);
  }
  if (type === "direct" && /[*#]/.test(key)) {
    return finding("note", "wildcard-on-direct", destination, findingText.wildcardOnDirect(binding), binding);
  }
  if (type !== "direct" && type !== "topic") return undefined;
  const word = /[^.][*#]|[*#][^.]/.test(key) && wordsOf(key).find((each) => /[*#]/.test(each) && !isWildcard(each));
  if (word)
    return finding("note", "partial-wildcard", destination, findingText.partialWildcard(binding, word), binding);
  const [stray] = /[。．｡＊＃\p{Cf}]|^\s|\s$/u.exec(key) ?? [];
  return stray ? finding("note", "look-alike", destination, findingText.lookAlike(binding, stray), binding) : undefined;
}

function ignoredArguments({ vhost: { topology } }: Routing): Finding[] {
  const misspelt = (["exchanges", "queues"] as const).flatMap((list) =>
    Object.entries(MISSPELT[list]).flatMap(([written, meant]) =>
      topology[list]
        .filter(({ arguments: table }) => written in table && !(meant in table))
        .map((row) =>
          finding("note", "ignored-argument", row.name, findingText.misspelt(row.name, written, meant), row),
        ),
    ),
  );
  const onExchanges = topology.exchanges.flatMap((row) => {
    const { name, arguments: table } = row;
    const stray = ["x-dead-letter-exchange", "x-message-ttl", "x-queue-type"].find((each) => each in table);
    return [
      ...(stray ? [findingText.queueArgument(name, stray)] : []),
      ...(table["alternate-exchange"] === DEFAULT_EXCHANGE ? [findingText.emptyAlternate(name)] : []),
    ].map((text) => finding("note", "ignored-argument", name, text, row));
  });
  return [...misspelt, ...onExchanges];
}

/** One note for all queues and one for all exchanges: applications often bind them as they start. */
function unbound({ vhost: { topology, guessed } }: Routing): Finding[] {
  const sources = new Set(topology.bindings.map(({ source }) => source));
  const fed = new Set(topology.bindings.filter(({ to }) => to === "queue").map(({ destination }) => destination));
  for (const queue of topology.queues) {
    if (deadLetterExchangeOf(queue) === DEFAULT_EXCHANGE) fed.add(String(queue.arguments["x-dead-letter-routing-key"]));
  }
  const lonely = {
    queue: topology.queues.filter(({ name }) => !fed.has(name)),
    exchange: topology.exchanges.filter(
      (exchange) =>
        !sources.has(exchange.name) &&
        alternateOf(exchange) === undefined &&
        !isSystem(exchange.name) &&
        !guessed.has(exchange.name),
    ),
  };
  return (["queue", "exchange"] as const).flatMap((kind) => {
    const [first] = lonely[kind];
    const names = lonely[kind].map(({ name }) => name);
    return first ? finding("note", `unbound-${kind}`, first.name, findingText.unbound(kind, names), first) : [];
  });
}
