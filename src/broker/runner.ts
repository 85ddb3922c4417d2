import { rulesFor } from "../engine/rules.ts";
import type { Problem } from "../messages/errors.ts";
import { locateHalt } from "../scenario/scenario.ts";
import { simulate } from "../scenario/simulate.ts";
import type { BrokerRequest, Progress, Runner } from "./types.ts";

/** Gets a broker, lends it to `work`, and lets go of it whatever happens. */
export async function withRunner<T>(
  request: BrokerRequest,
  _progress: Progress,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  return work(engineRunner(request.rabbitmq));
}

export function engineRunner(version?: string, passedOver: Problem[] = []): Runner {
  const rules = rulesFor(version);
  return {
    info: { kind: "sim", version: rules.version },
    rules,
    passedOver,
    cannotRun: () => undefined,
    run: async (scenario) => {
      try {
        return simulate(scenario.steps, rules);
      } catch (error) {
        throw locateHalt(error, scenario);
      }
    },
  };
}
