import type { Budget } from "../analysis/budget.ts";
import { allOf, anyOf, NOTHING, not, type Sample } from "../analysis/message-set.ts";
import { findMessage } from "../analysis/witness.ts";
import { doubtText } from "../messages/contract-report.ts";
import type { Text } from "../messages/text.ts";
import { confirm, Doubt, type Questions } from "./questions.ts";
import { deadLetterExchangeOf, type Routing } from "./routing.ts";
import { type Suspects, suspectsIn } from "./suspects.ts";

export type Effect =
  | ({
      change: "stops" | "starts";
      queue: string;
      exchange: string;
      /** Clients cannot publish there: the message is a dead letter or another of the broker's own. */
      internal?: true;
      /** What had to be assumed for want of an exchange's type. */
      assumes?: Text;
    } & Sample)
  | { change: "unchanged" | "dead-letters"; queue: string }
  | { change: "undecided"; queue?: string; exchange?: string; reason: Text };

/**
 * What going from one routing to the other does to each queue that the differences could touch.
 * A queue that is not listed, or is listed as `unchanged`, is proved to receive the same publishes.
 */
export function effectsBetween(before: Routing, after: Routing, questions: Questions): Effect[] {
  const effects: Effect[] = [];
  const examined = new Set<string>();
  const was = { routing: before, own: before.bindingsNotIn(after) };
  const is = { routing: after, own: after.bindingsNotIn(before) };
  for (const [change, has, lacks] of [
    ["stops", was, is],
    ["starts", is, was],
  ] as const) {
    const { suspects, doubts } = suspectsIn(has, lacks, questions);
    for (const [exchange, { reason }] of doubts) effects.push({ change: "undecided", exchange, reason });
    for (const [exchange, byQueue] of suspects) {
      for (const [queue, losses] of byQueue) {
        if (questions.exhaustion) break;
        examined.add(queue);
        const answer = questions.ask((budget) =>
          onlyIn(has.routing, lacks.routing, { exchange, queue, losses }, budget),
        );
        if (answer instanceof Doubt) effects.push({ change: "undecided", queue, exchange, reason: answer.reason });
        else if (answer) effects.push({ change, queue, exchange, ...answer });
      }
    }
  }
  for (const { name: queue } of before.vhost.topology.queues) {
    const route = deadLetterRoute(after, queue);
    if (route !== undefined && route !== deadLetterRoute(before, queue))
      effects.push({ change: "dead-letters", queue });
  }
  for (const exchange of new Set([before, after].flatMap(({ vhost }) => [...vhost.unsure.exchanges]))) {
    effects.push({ change: "undecided", exchange, reason: doubtText.policy(exchange) });
  }
  if (questions.exhaustion) effects.push({ change: "undecided", reason: questions.exhaustion.reason });
  // A doubt that names no queue could concern any of them.
  const isComplete = effects.every(({ queue }) => queue !== undefined);
  for (const { queue } of effects) examined.delete(queue as string);
  if (isComplete) for (const queue of examined) effects.push({ change: "unchanged", queue });
  return inOrder(effects);
}

interface Question {
  exchange: string;
  queue: string;
  losses: Suspects;
}

/** A shortest message that reaches the queue in `has` and not in `lacks`. */
function onlyIn(
  has: Routing,
  lacks: Routing,
  { exchange, queue, losses }: Question,
  budget: Budget,
): (Sample & { internal?: true; assumes?: Text }) | undefined {
  const isRefused = has.isOpenToClients(exchange) && !lacks.isOpenToClients(exchange);
  const kept = isRefused ? NOTHING : lacks.from(exchange, budget).queue(queue, budget);
  const reached = has.from(exchange, budget).queue(queue, budget);
  const sample = findMessage(allOf([anyOf(losses.map((loss) => loss())), reached, not(kept)]), budget);
  const guess = has.guessFrom(exchange, budget) ?? lacks.guessFrom(exchange, budget);
  if (!sample && guess) throw new Doubt(doubtText.sameIfType(guess.name, guess.type));
  if (!sample) return undefined;
  const gets = (routing: Routing): boolean => routing.deliver(exchange, sample).includes(queue);
  return {
    ...confirm(gets(has) && (isRefused || !gets(lacks)), sample),
    ...(!has.isOpenToClients(exchange) && { internal: true }),
    ...(guess && { assumes: doubtText.assumedType(guess.name, guess.type) }),
  };
}

function deadLetterRoute({ router }: Routing, name: string): string | undefined {
  const queue = router.queue(name);
  const exchange = queue && deadLetterExchangeOf(queue);
  if (!queue || exchange === undefined) return queue && "";
  return JSON.stringify([exchange, queue.arguments["x-dead-letter-routing-key"]]);
}

/** By queue. A doubt that arose in both directions is told once. */
function inOrder(effects: Effect[]): Effect[] {
  const seen = new Set<string>();
  const isNew = (effect: Effect): boolean =>
    effect.change !== "undecided" || seen.size < seen.add(JSON.stringify([effect.queue, effect.reason.en])).size;
  return effects.filter(isNew).sort(({ queue: a = "" }, { queue: b = "" }) => Number(a > b) - Number(a < b));
}
