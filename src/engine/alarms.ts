import type { Event } from "./events.ts";
import type { AlarmKind, Publish } from "./steps.ts";
import { Halt } from "./stops.ts";

export interface Held {
  publish: Publish;
  step: number;
}

/** The resource alarms, and the publishes that wait for the last one to clear. */
export class Alarms {
  readonly raised = new Set<AlarmKind>();
  readonly held: Held[] = [];

  /** The publisher hears of an alarm only once it publishes. */
  hold(publish: Publish, step: number): Event[] {
    if (publish.confirm || publish.via === "http") throw new Halt({ kind: "waits-on-alarm" });
    if (this.held.push({ publish, step }) > 1) return [];
    return [{ type: "blocked", reason: `low on ${[...this.raised].sort().join(" & ")}` }];
  }

  /** Returns the publishes that may now go ahead. */
  clear(kind: AlarmKind): Held[] {
    this.raised.delete(kind);
    return this.raised.size === 0 ? this.held.splice(0) : [];
  }
}
