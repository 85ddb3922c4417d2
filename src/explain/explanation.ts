import { checkBind } from "../engine/checks.ts";
import { Engine } from "../engine/engine.ts";
import { envelopeOf, Router } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import type { Publish } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Binding, Topology } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { follow, type Journey, judge, refusalOf } from "./journey.ts";
import { type Sequel, sequelOf } from "./sequel.ts";

/** A binding that was asked for, and the broker's reason for not making it. */
export interface Unmade {
  binding: Binding;
  reason: string;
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
