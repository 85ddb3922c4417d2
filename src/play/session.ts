import { Engine } from "../engine/engine.ts";
import type { Event } from "../engine/events.ts";
import type { Rules } from "../engine/rules.ts";
import type { Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";
import { describeObstacle } from "../scenario/scenario.ts";

/** A list of steps, and the engine as they leave it. */
export class Session {
  engine: Engine;
  readonly steps: Step[];
  private undone: Step[] = [];

  /** Throws a `Halt` if the steps cannot be run. */
  constructor(steps: readonly Step[], rules: Rules) {
    this.steps = [...steps];
    this.engine = replay(steps, rules);
  }

  /** A step that is refused or cannot be run changes nothing, so the list holds only what worked. */
  add(step: Step): Event[] {
    try {
      const events = this.engine.apply(step);
      const refusal = events.find((event) => event.type === "refused");
      if (refusal) throw new InputError(playProblem.refused(refusal.code, refusal.reason));
      this.steps.push(step);
      this.undone = [];
      return events;
    } catch (error) {
      this.engine = replay(this.steps, this.engine.rules);
      if (!(error instanceof Halt)) throw error;
      const { obstacle } = error;
      throw new InputError(
        obstacle.kind === "unmodelled" ? playProblem.unmodelled(obstacle.feature) : describeObstacle(obstacle),
      );
    }
  }

  undo(): Step | undefined {
    return this.move(this.steps, this.undone);
  }

  redo(): Step | undefined {
    return this.move(this.undone, this.steps);
  }

  private move(from: Step[], to: Step[]): Step | undefined {
    const step = from.pop();
    if (step) to.push(step);
    this.engine = replay(this.steps, this.engine.rules);
    return step;
  }
}

function replay(steps: readonly Step[], rules: Rules): Engine {
  const engine = new Engine(rules);
  for (const step of steps) engine.apply(step);
  return engine;
}
