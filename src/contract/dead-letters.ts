import type { Budget } from "../analysis/budget.ts";
import { allOf, anyOf, keyEquals, type MessageSet, not, type Sample } from "../analysis/message-set.ts";
import { findMessage } from "../analysis/witness.ts";
import type { Binding, Queue } from "../engine/topology.ts";
import { findingText } from "../messages/contract-findings.ts";
import { doubtText } from "../messages/contract-report.ts";
import { type Finding, finding } from "./finding.ts";
import { groupBy } from "./lists.ts";
import { confirm, Doubt, type Questions } from "./questions.ts";
import { deadLetterExchangeOf, type Routing } from "./routing.ts";

/** It is a fault when none of a queue's dead letters can reach a queue, and a note when some cannot. */
export function lostDeadLetters(routing: Routing, questions: Questions): Finding[] {
  const { router, vhost } = routing;
  if (!vhost.topology.queues.some((queue) => deadLetterExchangeOf(queue) !== undefined)) return [];
  const held = vhost.topology.bindings.filter(({ source, to }) => to === "queue" && router.exchange(source));
  const byQueue = groupBy(held, ({ destination }) => destination);
  return vhost.topology.queues.flatMap((queue) => {
    const { name } = queue;
    const exchange = deadLetterExchangeOf(queue);
    if (exchange === undefined || !router.exchange(exchange)) return [];
    const loss = questions.ask((budget) => lossOf(queue, exchange, byQueue.get(name) ?? [], routing, budget));
    if (!loss) return [];
    if (loss instanceof Doubt) {
      return finding("note", "not-analysed", name, findingText.deadLettersUnknown(name, loss.reason), queue);
    }
    const severity = loss.isTotal && !vhost.unsure.queues.has(name) ? "fault" : "note";
    const text = findingText.deadLetters(name, exchange, loss.sample, loss.isTotal);
    return { ...finding(severity, "dead-letters-dropped", name, text, queue), counterexample: loss.sample };
  });
}

function lossOf(
  queue: Queue,
  exchange: string,
  bindings: Binding[],
  routing: Routing,
  budget: Budget,
): { sample: Sample; isTotal: boolean } | undefined {
  const guess = routing.guessFrom(exchange, budget);
  if (guess) throw new Doubt(doubtText.unknownType(guess.name));
  const taken = routing.from(exchange, budget).someQueue(budget);
  const { usual, possible } = deadLettersOf(queue, bindings, routing);
  const sample = findMessage(allOf([usual, not(taken)]), budget);
  if (!sample) return undefined;
  confirm(routing.deliver(exchange, sample).length === 0, sample);
  return { sample, isTotal: !findMessage(allOf([possible, taken]), budget) };
}

/** A dead letter keeps its key unless the queue sets one. Any queue can also be sent to by its own name. */
function deadLettersOf(queue: Queue, bindings: Binding[], routing: Routing): Record<"usual" | "possible", MessageSet> {
  const key = queue.arguments["x-dead-letter-routing-key"];
  const byName = keyEquals(typeof key === "string" ? key : queue.name);
  if (typeof key === "string" || bindings.length === 0) return { usual: byName, possible: byName };
  const bySource = [...groupBy(bindings, ({ source }) => source)];
  const guessed = bySource.find(([source]) => routing.vhost.guessed.has(source));
  if (guessed) throw new Doubt(doubtText.unknownType(guessed[0]));
  const usual = anyOf(bySource.map(([source, list]) => routing.takenByAny(source, list)));
  return { usual, possible: anyOf([byName, usual]) };
}
