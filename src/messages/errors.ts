import type { Lang, Text } from "./text.ts";

export interface Place {
  file: string;
  line?: number;
}

export interface Problem {
  cause: Text;
  next: Text;
}

/** Something that the user can mend. Any other error is a fault of keel's. */
export abstract class UserError extends Error {
  abstract readonly exitCode: number;
  readonly problem: Problem;
  readonly place: Place | undefined;

  constructor(problem: Problem, place?: Place) {
    super(describeProblem(problem, place, "en"));
    this.problem = problem;
    this.place = place;
  }
}

/** A bad call or bad input. */
export class InputError extends UserError {
  readonly exitCode = 2;
}

/** No broker to be had, or it was lost. */
export class BrokerError extends UserError {
  readonly exitCode = 3;
}

export function describeProblem({ cause, next }: Problem, place: Place | undefined, lang: Lang): string {
  const where = place ? `${place.file}${place.line ? `:${place.line}` : ""}: ` : "";
  return `${where}${cause[lang]}\n${next[lang]}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
