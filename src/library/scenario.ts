import { isVersion, type Rules, rulesFor } from "../engine/rules.ts";
import { cliText } from "../messages/cli.ts";
import { InputError } from "../messages/errors.ts";
import { parseScenario } from "../scenario/load.ts";
import type { Observation } from "../scenario/observation.ts";
import { locateHalt } from "../scenario/scenario.ts";
import { simulate } from "../scenario/simulate.ts";

export interface RulesOption {
  /** The RabbitMQ version whose rules the engine follows. */
  rabbitmq?: string;
}

export function rulesOf(version: string | undefined): Rules {
  if (version !== undefined && !isVersion(version)) throw new InputError(cliText.badVersion(version));
  return rulesFor(version);
}

/** Runs a scenario on the engine: YAML or JSON text, or its list of steps. */
export function runScenario(written: string | readonly object[], { rabbitmq }: RulesOption = {}): Observation {
  const scenario = parseScenario(typeof written === "string" ? written : JSON.stringify(written, null, 1));
  try {
    return simulate(scenario.steps, rulesOf(rabbitmq));
  } catch (error) {
    throw locateHalt(error, scenario);
  }
}
