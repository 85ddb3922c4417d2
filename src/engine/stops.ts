const CODES = {
  ACCESS_REFUSED: 403,
  NOT_FOUND: 404,
  PRECONDITION_FAILED: 406,
  COMMAND_INVALID: 503,
  INTERNAL_ERROR: 541,
} as const;

/** The broker says no to one step. That is an observation: the run goes on. */
export class Refusal extends Error {
  readonly code: number;

  constructor(condition: keyof typeof CODES, reason: string) {
    super(`${condition} - ${reason}`);
    this.code = CODES[condition];
  }
}

export type Obstacle =
  | { kind: "unmodelled"; feature: string }
  | { kind: "endless"; limit: number }
  | { kind: "not-held"; consumer: string; body: string }
  | { kind: "unknown-consumer"; consumer: string }
  | { kind: "consumer-in-use"; consumer: string }
  | { kind: "waits-on-alarm" }
  | { kind: "restart-in-alarm" };

/** The scenario cannot go on, so there is no result. */
export class Halt extends Error {
  readonly obstacle: Obstacle;
  /** Counts from 1. Filled in by whoever was applying the step. */
  step = 0;

  constructor(obstacle: Obstacle) {
    super(JSON.stringify(obstacle));
    this.obstacle = obstacle;
  }
}
