import type { Engine } from "../engine/engine.ts";
import type { Step } from "../engine/steps.ts";

/** A mistaken rule, as a change to the scenario or to one engine. The engine's own code knows nothing of it. */
export interface Belief {
  rewrite?: (steps: readonly Step[]) => Step[];
  tamper?: (engine: Engine) => void;
  widensPatterns?: boolean;
  /** If given, it changes nothing unless one of the steps is like this. */
  concerns?: (step: Step) => boolean;
}

/** Most beliefs have no bearing on a given exercise, and need no run. A rewrite keeps the steps that it leaves alone. */
export function bearsOn({ concerns, rewrite }: Belief, steps: readonly Step[]): boolean {
  if (concerns && !steps.some(concerns)) return false;
  const rewritten = rewrite?.(steps);
  return !rewritten || rewritten.length !== steps.length || rewritten.some((step, index) => step !== steps[index]);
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
