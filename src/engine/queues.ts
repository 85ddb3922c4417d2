import { ClassicQueue, type Surroundings } from "./classic-queue.ts";
import type { Event } from "./events.ts";
import { copyOf, deadLetterOf, type Message, wouldCycle } from "./message.ts";
import type { Router } from "./router.ts";
import type { Rules } from "./rules.ts";
import { Halt } from "./stops.ts";
import type { Queue } from "./topology.ts";

/** Dead letters can multiply without practical end; a run stops after this many copies of them. */
export const MAX_DEAD_LETTERS = 200_000;

/** A vhost's queues, with what moves messages between them unasked: the clock and dead-lettering. */
export class Queues {
  readonly byName = new Map<string, ClassicQueue>();
  now = 0;
  private readonly router: Router;
  private readonly surroundings: Surroundings;
  private readonly deadLetters: Message[] = [];
  private deadLetterCopies = 0;

  constructor(router: Router, rules: Rules, emit: (event: Event) => void) {
    this.router = router;
    this.surroundings = {
      rules,
      now: () => this.now,
      deliver: ({ consumer }, { message, redelivered }) =>
        emit({ type: "delivered", consumer, copy: copyOf(message, redelivered) }),
      deadLetter: (message, queue, reason) => {
        const letter = deadLetterOf(message, queue, reason);
        if (letter) this.deadLetters.push(letter);
      },
    };
  }

  add(queue: Queue): void {
    if (!this.byName.has(queue.name)) this.byName.set(queue.name, new ClassicQueue(queue, this.surroundings));
  }

  /** Routes a message, and says for each queue that it reached whether the queue took it. */
  offer(message: Message): boolean[] {
    return this.router
      .route(message.exchange, message)
      .filter((name) => !wouldCycle(message, name))
      .map((name) => this.byName.get(name)?.publish(message) ?? false);
  }

  /** Dead letters travel after the work that made them, and in the order they were made. */
  forwardDeadLetters(): void {
    for (const letter of this.deadLetters) {
      this.deadLetterCopies += this.offer(letter).length;
      if (this.deadLetterCopies > MAX_DEAD_LETTERS) throw new Halt({ kind: "endless", limit: MAX_DEAD_LETTERS });
    }
    this.deadLetters.length = 0;
  }

  wait(ms: number): void {
    const until = this.now + ms;
    const queues = [...this.byName.values()];
    if (queues.some(({ declared, declaredAt }) => declaredAt + Number(declared.arguments["x-expires"]) <= until)) {
      throw new Halt({ kind: "unmodelled", feature: "x-expires" });
    }
    for (;;) {
      this.now = queues.reduce((soonest, { timer }) => Math.min(soonest, timer), until);
      const due = queues.filter(({ timer }) => timer <= this.now);
      if (due.length === 0) return;
      for (const queue of due) queue.onTimer();
      this.forwardDeadLetters();
    }
  }
}
