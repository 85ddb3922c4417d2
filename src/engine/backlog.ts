import type { Message } from "./message.ts";

/** A message's stay in one queue. */
export interface Stay {
  message: Message;
  readonly arrival: number;
  readonly priority: number;
  readonly deadline: number;
  readonly bytes: number;
  redelivered: boolean;
}

/** The messages that wait in a queue: highest priority first, then in order of arrival. */
export class Backlog {
  /** Those before `start` have left; cutting them off one by one would take quadratic time. */
  private stays: Stay[] = [];
  private start = 0;
  bytes = 0;

  get length(): number {
    return this.stays.length - this.start;
  }

  get head(): Stay | undefined {
    return this.stays[this.start];
  }

  list(): Stay[] {
    return this.stays.slice(this.start);
  }

  /** A requeued message finds its old place, since it keeps its `arrival`. */
  insert(stay: Stay): void {
    let [low, high] = [this.start, this.stays.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.stays[middle] as Stay;
      if ((other.priority - stay.priority || stay.arrival - other.arrival) > 0) low = middle + 1;
      else high = middle;
    }
    if (low === this.start && low > 0) this.stays[--this.start] = stay;
    else this.stays.splice(low, 0, stay);
    this.bytes += stay.bytes;
  }

  shift(): Stay {
    const stay = this.stays[this.start++] as Stay;
    this.bytes -= stay.bytes;
    return stay;
  }

  clear(): Stay[] {
    const removed = this.list();
    this.stays = [];
    this.start = this.bytes = 0;
    return removed;
  }
}
