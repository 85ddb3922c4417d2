import { distance } from "fastest-levenshtein";
import type { Exchange, Queue, Topology } from "../engine/topology.ts";
import { designText } from "../messages/grading-reasons.ts";
import type { Text } from "../messages/text.ts";

const OF_EXCHANGES = ["alternate-exchange"];
const OF_QUEUES = [
  "x-dead-letter-exchange",
  "x-dead-letter-routing-key",
  "x-message-ttl",
  "x-max-length",
  "x-max-length-bytes",
  "x-max-priority",
  "x-overflow",
];
const MAX_SLIPS = 2;
const MAX_NAMED = 3;

/** The broker accepts a misspelt argument without a word, so a design can look right and do nothing. */
export function ignoredArguments({ exchanges, queues }: Topology): Text[] {
  const bare = (name: string): string => name.toLowerCase().replaceAll("_", "-").replace(/^x-/, "");
  const slips = ({ name, arguments: table }: Exchange | Queue, known: string[]): Text[] =>
    Object.keys(table).flatMap((typed) => {
      const meant = !known.includes(typed) && known.find((each) => distance(bare(each), bare(typed)) <= MAX_SLIPS);
      return meant ? designText.ignoredArgument(name, typed, meant) : [];
    });
  return [
    ...exchanges.flatMap((exchange) => slips(exchange, OF_EXCHANGES)),
    ...queues.flatMap((queue) => slips(queue, OF_QUEUES)),
  ].slice(0, MAX_NAMED);
}
