import type { Engine } from "../engine/engine.ts";
import type { Step } from "../engine/steps.ts";

/** A mistaken rule, as a change to the scenario or to one engine. The engine's own code knows nothing of it. */
export interface Belief {
  rewrite?: (steps: readonly Step[]) => Step[];
  tamper?: (engine: Engine) => void;
  widensPatterns?: boolean;
}

export type StepOf<Verb> = Extract<Step, { verb: Verb }>;

/** Replaces each step of one verb with any number of others. */
export function rewriting<Verb extends Step["verb"]>(
  verb: Verb,
  change: (step: StepOf<Verb>, steps: readonly Step[]) => Step | Step[],
): Belief {
  return {
    rewrite: (steps) => steps.flatMap((step) => (step.verb === verb ? change(step as StepOf<Verb>, steps) : step)),
  };
}

export function declared(exchange: string, steps: readonly Step[]): StepOf<"exchange"> | undefined {
  return steps.find((step): step is StepOf<"exchange"> => step.verb === "exchange" && step.name === exchange);
}
