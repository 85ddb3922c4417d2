import { Budget, OutOfSteps } from "../analysis/budget.ts";
import type { Sample } from "../analysis/message-set.ts";
import { doubtText } from "../messages/contract-report.ts";
import type { Text } from "../messages/text.ts";

/** Why a question has no sure answer. */
export class Doubt {
  readonly reason: Text;

  constructor(reason: Text) {
    this.reason = reason;
  }
}

export const DEFAULT_STEPS = 1_000_000;

/** A run may take as many steps as so many hard questions, and so many more for each row of its input. */
const HARD_QUESTIONS = 5;
const STEPS_PER_ROW = 100;

/** Limits the steps of each question, and of all of them together. */
export class Questions {
  private readonly steps: number;
  private left: number;

  constructor(steps: number, rows: number) {
    this.steps = steps;
    this.left = HARD_QUESTIONS * steps + STEPS_PER_ROW * rows;
  }

  /** Set once the run has no steps left. */
  get exhaustion(): Doubt | undefined {
    return this.left > 0 ? undefined : new Doubt(doubtText.outOfSteps(this.steps, true));
  }

  ask<T>(question: (budget: Budget) => T): T | Doubt {
    const allowed = Math.min(this.steps, this.left);
    const budget = new Budget(allowed);
    try {
      return question(budget);
    } catch (error) {
      if (error instanceof OutOfSteps) return new Doubt(doubtText.outOfSteps(this.steps, allowed < this.steps));
      if (error instanceof Doubt) return error;
      throw error;
    } finally {
      this.left -= allowed - budget.remaining;
    }
  }
}

/** A counterexample that the engine does not bear out is a fault of keel's, and must not be reported. */
export function confirm(borneOut: boolean, sample: Sample): Sample {
  if (!borneOut) throw new Error(`the engine contradicts the analysis on ${JSON.stringify(sample)}`);
  return sample;
}
