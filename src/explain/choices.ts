import { Engine } from "../engine/engine.ts";
import { envelopeOf } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import type { Publish, Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import { alternateOf, DEFAULT_EXCHANGE } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";
import { type Part, type Source, stepsOf } from "./source.ts";

// What a question leaves open is filled in where the source allows one reading, and asked for where it does not.

/** The part that knows the exchange, and among those the one that sends such a message. */
export function choosePart({ parts, selector }: Source, { exchange, key, headers }: Partial<Publish>): Part {
  const having = (candidates: Part[], test: (step: Step) => boolean): Part[] => {
    const found = candidates.filter((part) => stepsOf(part).some(test));
    return found.length > 0 ? found : candidates;
  };
  let fitting = having(parts, (step) => step.verb === "bind");
  if (exchange !== undefined) fitting = having(parts, (step) => exchangeIn(step) === exchange);
  if (selector === "vhost" && fitting.length > 1)
    throw new InputError(explainProblem.choose(selector, namesOf(fitting)));
  if (headers) fitting = having(fitting, (step) => step.verb === "exchange" && step.type === "headers");
  if (key !== undefined) {
    const sendsIt = (step: Step): boolean => step.verb === "publish" && step.key === key;
    fitting = having(fitting, sendsIt);
    const isGuess = fitting.length > 1 && !headers && !stepsOf(fitting[0] as Part).some(sendsIt);
    if (selector && isGuess) throw new InputError(explainProblem.choose(selector, namesOf(fitting)));
  }
  return fitting[0] as Part;
}

function namesOf(parts: Part[]): string[] {
  return parts.map(({ name }) => name);
}

function exchangeIn(step: Step): string | undefined {
  if (step.verb === "exchange") return step.name;
  if (step.verb === "bind") return step.source;
  return step.verb === "publish" ? step.exchange : undefined;
}

/** The publish that reaches the fewest queues, since that is the one with something to explain. */
export function chooseStep(steps: Step[], exchange: string | undefined, rules: Rules): number | undefined {
  const isCandidate = (step: Step): step is Publish =>
    step.verb === "publish" && (exchange ?? step.exchange) === step.exchange;
  const engine = new Engine(rules);
  let best = { index: steps.findIndex(isCandidate), reach: Number.POSITIVE_INFINITY };
  try {
    for (const [index, step] of steps.entries()) {
      const reach = isCandidate(step)
        ? engine.router.route(step.exchange, envelopeOf(step.key, step.headers)).length
        : best.reach;
      if (reach < best.reach) best = { index, reach };
      engine.apply(step);
    }
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
  }
  return best.index < 0 ? undefined : best.index + 1;
}

export function chooseExchange(steps: Step[], key: string | undefined): string {
  const sent = steps.filter((step) => step.verb === "publish");
  const sameKey = sent.filter((step) => step.key === key);
  const names = [...new Set((sameKey.length > 0 ? sameKey : sent).map(({ exchange }) => exchange))];
  const candidates = names.length > 0 ? names : entrances(steps);
  if (candidates.length > 1) throw new InputError(explainProblem.choose("exchange", candidates));
  return candidates[0] ?? DEFAULT_EXCHANGE;
}

/** The exchanges that nothing but a publisher feeds; if there are none, all of them. */
export function entrances(steps: readonly Step[]): string[] {
  const fed = new Set(steps.map(exchangeFedBy));
  const all = [...new Set(steps.flatMap((step) => (step.verb === "publish" ? [] : (exchangeIn(step) ?? []))))];
  const unfed = all.filter((name) => !fed.has(name));
  return unfed.length > 0 ? unfed : all;
}

function exchangeFedBy(step: Step): unknown {
  if (step.verb === "exchange") return alternateOf(step);
  if (step.verb === "queue") return step.arguments["x-dead-letter-exchange"];
  return step.verb === "bind" && step.to === "exchange" ? step.destination : undefined;
}
