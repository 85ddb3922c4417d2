import { distance } from "fastest-levenshtein";
import { judgeBinding, type Verdict } from "../engine/binding-verdict.ts";
import { checkPublish } from "../engine/checks.ts";
import { type Envelope, envelopeOf, type Router, type Visit } from "../engine/router.ts";
import type { Publish } from "../engine/steps.ts";
import { Refusal } from "../engine/stops.ts";
import { type Binding, DEFAULT_EXCHANGE, type Exchange } from "../engine/topology.ts";

export interface Attempt {
  binding: Binding;
  verdict: Verdict;
  /** The key that the verdict is about: the message's own, or one from `CC` or `BCC`. */
  key: string;
}

export interface Hop {
  exchange: Exchange;
  attempts: Attempt[];
  /** Where the message went for want of a match. */
  alternate?: { name: string; exists: boolean };
}

/** One message's way through a topology. */
export interface Journey {
  message: Publish;
  fate: "queued" | "returned" | "dropped" | "refused";
  hops: Hop[];
  queues: string[];
  /** For a message that reached no queue, the binding that missed it by least. */
  nearest?: Attempt;
  /** The broker's answer to a publish that it does not accept at all. */
  refusal?: { code: number; reason: string };
}

/** Throws a `Halt` at an exchange type that the engine does not model. */
export function follow(router: Router, message: Publish): Journey {
  const refusal = refusalOf(() => checkPublish(message, router));
  if (refusal) return { message, fate: "refused", hops: [], queues: [], refusal };
  const envelope = envelopeOf(message.key, message.headers);
  const trace: Visit[] = [];
  const queues = router.route(message.exchange, envelope, trace);
  const hops = trace.map((visit) => hopOf(router, visit, envelope));
  if (queues.length > 0) return { message, fate: "queued", hops, queues };
  const [nearest] = nearestFirst(hops.flatMap(({ attempts }) => attempts).filter(({ verdict }) => !verdict.matches));
  return { message, fate: message.mandatory ? "returned" : "dropped", hops, queues, nearest };
}

export function refusalOf(check: () => void): Journey["refusal"] {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return { code: error.code, reason: error.message };
    throw error;
  }
}

/** Matches, then misses by how many words or headers are wrong, then by how many letters. */
export function nearestFirst(attempts: readonly Attempt[]): Attempt[] {
  return attempts
    .map((attempt) => ({ attempt, faults: attempt.verdict.distance, letters: wrongLetters(attempt.verdict) }))
    .sort((a, b) => a.faults - b.faults || a.letters - b.letters)
    .map(({ attempt }) => attempt);
}

function wrongLetters(verdict: Verdict): number {
  if (verdict.matches || verdict.type === "fanout") return 0;
  if (verdict.type === "headers") return -verdict.checks.filter((check) => check.verdict !== "absent").length;
  return distance(verdict.bindingKey, verdict.key);
}

export function judge(type: string, binding: Binding, { keys, headers }: Envelope): Attempt {
  return keys
    .map((key) => ({ binding, key, verdict: judgeBinding(type, binding, { key, headers }) }))
    .reduce((best, other) => (other.verdict.distance < best.verdict.distance ? other : best));
}

function hopOf(router: Router, { exchange, matched, alternate }: Visit, envelope: Envelope): Hop {
  const own =
    exchange.name === DEFAULT_EXCHANGE ? implicitBindings(router, matched) : router.bindingsFrom(exchange.name);
  // RabbitMQ 4.3.0 can match another exchange's binding.
  const bindings = [...own, ...matched.filter(({ source }) => source !== exchange.name)];
  const attempts = bindings.map((binding) => judge(exchange.type, binding, envelope));
  if (alternate === undefined) return { exchange, attempts };
  return { exchange, attempts, alternate: { name: alternate, exists: router.exchange(alternate) !== undefined } };
}

/** Every queue is bound to the default exchange by its own name. The misses matter only when all miss. */
function implicitBindings(router: Router, matched: readonly Binding[]): readonly Binding[] {
  if (matched.length > 0) return matched;
  const { queues } = router.topology();
  return queues.map(({ name }) => ({
    source: DEFAULT_EXCHANGE,
    to: "queue",
    destination: name,
    key: name,
    arguments: {},
  }));
}
