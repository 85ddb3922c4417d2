import { Engine } from "../engine/engine.ts";
import { Router } from "../engine/router.ts";
import { rulesFor } from "../engine/rules.ts";
import type { Problem } from "../messages/errors.ts";
import { locateHalt } from "../scenario/scenario.ts";
import { runOn } from "../scenario/simulate.ts";
import type { Runner } from "./types.ts";

export function engineRunner(version?: string, passedOver: Problem[] = []): Runner {
  const rules = rulesFor(version);
  const built = new Router();
  return {
    info: { kind: "sim", version: rules.version },
    rules,
    passedOver,
    cannotRun: () => undefined,
    async run(scenario, { keep = false } = {}) {
      try {
        const engine = new Engine(rules);
        const observation = runOn(engine, scenario.steps);
        if (keep) built.add(engine.router.topology());
        return observation;
      } catch (error) {
        throw locateHalt(error, scenario);
      }
    },
    topology: async () => built.topology(),
  };
}
