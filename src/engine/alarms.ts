import type { Event } from "./events.ts";
import type { AlarmKind, Publish } from "./steps.ts";
import { Halt } from "./stops.ts";

export interface Held {
  publish: Publish;
  step: number;
}

/** The broker stops reading after the first message's header, and that is the whole of a message with no body. */
export function slipsThroughAlarm(first: Publish): boolean {
  return first.body === "";
}

/** The resource alarms, and the publishes that wait for the last one to clear. */
export class Alarms {
  readonly raised = new Set<AlarmKind>();
  readonly held: Held[] = [];
  private readonly emit: (event: Event) => void;
  private blocked = false;

  constructor(emit: (event: Event) => void) {
    this.emit = emit;
  }

  /** Whether the publish has to wait. The publisher hears of an alarm only once it publishes. */
  holds(publish: Publish, step: number): boolean {
    if (this.raised.size === 0) return false;
    if (publish.confirm || publish.via === "http") throw new Halt({ kind: "waits-on-alarm" });
    if (!this.blocked) {
      this.blocked = true;
      this.emit({ type: "blocked", reason: `low on ${[...this.raised].sort().join(" & ")}` });
      if (slipsThroughAlarm(publish)) return false;
    }
    this.held.push({ publish, step });
    return true;
  }

  /** Returns the publishes that may now go ahead. */
  clear(kind: AlarmKind): Held[] {
    this.raised.delete(kind);
    if (this.raised.size > 0 || !this.blocked) return [];
    this.blocked = false;
    this.emit({ type: "unblocked" });
    return this.held.splice(0);
  }
}
