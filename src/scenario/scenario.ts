import type { Step } from "../engine/steps.ts";
import { Halt, type Obstacle } from "../engine/stops.ts";
import { InputError, type Problem } from "../messages/errors.ts";
import { haltText } from "../messages/scenario.ts";

/** Steps, and where they were written. Plain data. */
export interface Scenario {
  file: string;
  steps: Step[];
  /** The line of each step. */
  lines: number[];
}

export function describeObstacle(obstacle: Obstacle): Problem {
  switch (obstacle.kind) {
    case "unmodelled":
      return haltText.unmodelled(obstacle.feature);
    case "endless":
      return haltText.endless(obstacle.limit);
    case "not-held":
      return haltText.notHeld(obstacle.consumer, obstacle.body);
    case "unknown-consumer":
      return haltText.unknownConsumer(obstacle.consumer);
    case "consumer-in-use":
      return haltText.consumerInUse(obstacle.consumer);
    case "waits-on-alarm":
      return haltText.waitsOnAlarm;
    case "restart-in-alarm":
      return haltText.restartInAlarm;
  }
}

/** Turns a `Halt` into an error that names the step's line. Any other error is returned as it is. */
export function locateHalt(error: unknown, { file, lines }: Scenario): unknown {
  if (!(error instanceof Halt)) return error;
  return new InputError(describeObstacle(error.obstacle), { file, line: lines[error.step - 1] ?? lines.at(-1) });
}
