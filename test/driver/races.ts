import fc from "fast-check";
import { Engine } from "../../src/engine/engine.ts";
import { wouldCycle } from "../../src/engine/message.ts";
import { Halt } from "../../src/engine/stops.ts";
import { differences } from "../../src/scenario/difference.ts";
import { runOn, simulate } from "../../src/scenario/simulate.ts";

const SCHEDULES = 40;
const CHOICES = fc.sample(fc.noBias(fc.nat()), { numRuns: 997, seed: 1 });

/**
 * Whether the result depends on which of two senders reaches a queue first. Each queue is an Erlang process, and
 * only messages between the same two processes keep their order, so the engine is run under other such orders.
 */
export function isRace(steps, rules) {
  const expected = simulate(steps, rules);
  let choices = 0;
  const choose = (count) => CHOICES[choices++ % CHOICES.length] % count;
  try {
    for (let schedule = 0; schedule < SCHEDULES; schedule++) {
      const engine = new Engine(rules);
      interleave(engine, choose);
      if (differences(expected, runOn(engine, steps)).length > 0) return true;
    }
    return false;
  } catch (error) {
    if (error instanceof Halt) return true;
    throw error;
  }
}

function interleave({ queues, router }, choose) {
  const onTheirWay = [];
  const send = (from, message) => {
    const targets = router.route(message.exchange, message).filter((name) => !wouldCycle(message, name));
    const sent = targets.map((to) => ({ from, to, message }));
    onTheirWay.push(...sent);
    return sent;
  };
  queues.forwardDeadLetters = () => {
    for (;;) {
      for (const letter of queues.deadLetters.splice(0)) send(letter.deaths[0].queue, letter);
      if (onTheirWay.length === 0) return;
      const { from, to } = onTheirWay[choose(onTheirWay.length)];
      const oldest = onTheirWay.findIndex((each) => each.from === from && each.to === to);
      const [next] = onTheirWay.splice(oldest, 1);
      next.taken = queues.byName.get(to).publish(next.message);
    }
  };
  queues.offer = (message) => {
    const sent = send(undefined, message);
    queues.forwardDeadLetters();
    return sent.map(({ taken }) => taken);
  };
}
