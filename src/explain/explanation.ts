import { checkBind } from "../engine/checks.ts";
import { Engine } from "../engine/engine.ts";
import type { Death, Event } from "../engine/events.ts";
import { envelopeOf, Router } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import type { Publish, Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Binding, Topology } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { follow, type Journey, judge, refusalOf } from "./journey.ts";

/** A binding that was asked for, and the broker's reason for not making it. */
export interface Unmade {
  binding: Binding;
  reason: string;
}

/** What becomes of a queued message by the end of its scenario. */
export interface Sequel {
  nacked: boolean;
  sightings: { by: "consumer" | "queue"; name: string; deaths: Death[] }[];
  /** Queues that it was routed to, and whose copy nobody ever sees. */
  vanishesFrom: string[];
}

export interface Explanation {
  topology: Topology;
  journey?: Journey;
  /** Those that would have taken this message. */
  unmade: Unmade[];
  sequel?: Sequel;
}

export function explainInTopology(topology: Topology, message: Publish | undefined, rules: Rules): Explanation {
  const router = new Router(topology, rules);
  const unmade = topology.bindings.flatMap((binding) => {
    const refusal = router[binding.to](binding.destination)
      ? undefined
      : refusalOf(() => checkBind(binding, router, rules));
    return refusal ? [{ binding, reason: refusal.reason }] : [];
  });
  return explainOn(router, message, unmade);
}

/** The message takes the place of the step at `index`, which may be the one past the last. May throw a `Halt`. */
export function explainInScenario(
  scenario: Scenario,
  index: number,
  message: Publish | undefined,
  rules: Rules,
): Explanation {
  const engine = new Engine(rules);
  const unmade: Unmade[] = [];
  for (const step of scenario.steps.slice(0, index)) {
    const refusal = engine.apply(step).find((event) => event.type === "refused");
    if (refusal && step.verb === "bind") unmade.push({ binding: step, reason: refusal.reason });
  }
  const explanation = explainOn(engine.router, message, unmade);
  const { journey } = explanation;
  if (journey?.fate !== "queued") return explanation;
  return {
    ...explanation,
    sequel: sequelOf(engine, [journey.message, ...scenario.steps.slice(index + 1)], index + 1, journey),
  };
}

function explainOn(router: Router, message: Publish | undefined, unmade: Unmade[]): Explanation {
  const topology = router.topology();
  if (!message) return { topology, unmade: [] };
  try {
    const journey = follow(router, message);
    const envelope = envelopeOf(message.key, message.headers);
    const wouldMatch = ({ binding }: Unmade): boolean => {
      const hop = journey.hops.find(({ exchange }) => exchange.name === binding.source);
      const arrives = binding.to === "queue" && journey.queues.includes(binding.destination);
      return hop !== undefined && !arrives && judge(hop.exchange.type, binding, envelope).verdict.matches;
    };
    return { topology, journey, unmade: unmade.filter(wouldMatch) };
  } catch (error) {
    if (!(error instanceof Halt && error.obstacle.kind === "unmodelled")) throw error;
    throw new InputError(explainProblem.pluginExchange(error.obstacle.feature));
  }
}

function sequelOf(engine: Engine, steps: Step[], published: number, { queues }: Journey): Sequel | undefined {
  const sequel: Sequel = { nacked: false, sightings: [], vanishesFrom: [] };
  const accounted = new Set<string | undefined>();
  const queueOf = new Map([...engine.consumers.values()].map(({ consumer, queue }) => [consumer, queue]));
  const sight = (by: "consumer" | "queue", name: string, deaths: Death[]): void => {
    sequel.sightings.push({ by, name, deaths });
    accounted.add(by === "queue" ? name : queueOf.get(name));
    for (const { queue } of deaths) accounted.add(queue);
  };
  const watch = (event: Event): void => {
    if (event.type === "nacked" && event.step === published) sequel.nacked = true;
    if (event.type === "delivered" && event.copy.step === published)
      sight("consumer", event.consumer, event.copy.message.deaths);
    if (event.type !== "read") return;
    for (const { step, message } of event.copies) if (step === published) sight("queue", event.queue, message.deaths);
  };
  try {
    for (const step of steps) {
      if (step.verb === "consume") queueOf.set(step.consumer, step.queue);
      engine.apply(step).forEach(watch);
    }
    engine.finish().forEach(watch);
  } catch (error) {
    // The routing stands even when the rest of the scenario cannot be run.
    if (error instanceof Halt) return undefined;
    throw error;
  }
  return { ...sequel, vanishesFrom: queues.filter((queue) => !accounted.has(queue)) };
}
