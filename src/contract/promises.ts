import type { Budget } from "../analysis/budget.ts";
import { allOf, headersMatch, keyMatches, type MessageSet, not, type Sample } from "../analysis/message-set.ts";
import { Reach } from "../analysis/reach.ts";
import { findMessage } from "../analysis/witness.ts";
import { BUILT_IN_EXCHANGES } from "../engine/topology.ts";
import type { Table } from "../engine/values.ts";
import { doubtText, promiseText } from "../messages/contract-report.ts";
import type { Text } from "../messages/text.ts";
import { confirm, Doubt, type Questions } from "./questions.ts";
import { deadLetterExchangeOf, type Routing } from "./routing.ts";

/** What a team promises of the messages published to `from` whose key matches `every` and that carry `headers`. */
export type Claim = {
  vhost?: string;
  from: string;
  every: string;
  headers: Table;
  line: number;
} & ({ kind: "reaches" | "never-reaches"; queue: string } | { kind: "never-dropped"; queue?: undefined });

export interface Verdict {
  status: "proved" | "broken" | "undecided";
  counterexample?: Sample;
  remark?: Text;
}

export function judgeClaim(claim: Claim, routing: Routing, questions: Questions): Verdict {
  const verdict = questions.ask((budget) => decide(claim, routing, budget));
  return verdict instanceof Doubt ? { status: "undecided", remark: verdict.reason } : verdict;
}

function decide(claim: Claim, routing: Routing, budget: Budget): Verdict {
  const { kind, from, queue } = claim;
  const promised = allOf([keyMatches(claim.every), headersMatch({ ...claim.headers, "x-match": "all-with-x" })]);
  const absence = absentName(claim, routing);
  // A misspelt name would make "never reaches" true of anything.
  if (absence && kind === "never-reaches") throw new Doubt(absence);
  const isShut = !routing.isOpenToClients(from) && !routing.isFedByBroker(from);
  if (kind !== "never-reaches" && (absence || isShut)) {
    const remark = absence ?? promiseText.internal(from);
    return { status: "broken", counterexample: findMessage(promised, budget), remark };
  }
  const guess = routing.guessFrom(from, budget);
  if (guess) throw new Doubt(doubtText.unknownType(guess.name));

  const reach = routing.from(from, budget);
  const arriving: MessageSet = queue === undefined ? reach.someQueue(budget) : reach.queue(queue, budget);
  const mustArrive = kind !== "never-reaches";
  const sample = findMessage(allOf([promised, mustArrive ? not(arriving) : arriving]), budget);
  if (sample) {
    const reached = routing.deliver(from, sample);
    const arrives = queue === undefined ? reached.length > 0 : reached.includes(queue);
    return { status: "broken", counterexample: confirm(arrives !== mustArrive, sample) };
  }
  const detour = kind === "never-reaches" ? deadLetterDetour(reach, queue, routing, budget) : undefined;
  return { status: "proved", remark: detour === undefined ? undefined : promiseText.deadLetterDetour(detour) };
}

function absentName({ from, queue }: Claim, { router, vhost }: Routing): Text | undefined {
  const { exchanges, queues } = vhost.topology;
  const names = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name).filter(Boolean);
  if (!router.exchange(from)) return promiseText.absent("exchange", from, names([...exchanges, ...BUILT_IN_EXCHANGES]));
  return queue === undefined || router.queue(queue) ? undefined : promiseText.absent("queue", queue, names(queues));
}

/** A queue on the way whose dead letters have some path to the target. Keys are not looked at. */
function deadLetterDetour(reach: Reach, target: string, routing: Routing, budget: Budget): string | undefined {
  const passed = reach.queues();
  const followed = new Set<string>();
  for (const name of passed) {
    const queue = routing.router.queue(name);
    const exchange = queue && deadLetterExchangeOf(queue);
    if (exchange === undefined || name === target) continue;
    const key = queue?.arguments["x-dead-letter-routing-key"];
    const isNamed = exchange === "" && typeof key === "string";
    if (!isNamed && followed.size === followed.add(exchange).size) continue;
    const next = isNamed ? new Set([key]) : new Reach(routing, exchange, budget).queues();
    if (next.has(target)) return name;
    for (const each of next) passed.add(each);
  }
  return undefined;
}
