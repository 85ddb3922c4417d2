import { Engine } from "../engine/engine.ts";
import { type Rules, rulesFor } from "../engine/rules.ts";
import type { Step } from "../engine/steps.ts";
import { type Observation, observe } from "./observation.ts";

/** Runs steps on the engine. Throws a `Halt` when they cannot be run to the end. */
export function simulate(steps: readonly Step[], rules: Rules = rulesFor()): Observation {
  return runOn(new Engine(rules), steps);
}

export function runOn(engine: Engine, steps: readonly Step[]): Observation {
  return observe([...steps.map((step) => engine.apply(step)), engine.finish()]);
}
