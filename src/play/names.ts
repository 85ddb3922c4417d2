import type { Consumer } from "../engine/classic-queue.ts";
import type { Engine } from "../engine/engine.ts";
import { BUILT_IN_EXCHANGES, type ResourceKind } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";

export type NameKind = ResourceKind | "consumer";

/** Those whose queue still exists. */
export function consumersOf(engine: Engine): Consumer[] {
  return [...engine.queues.byName.values()].flatMap(({ consumers }) => [...consumers]);
}

export function namesOf(engine: Engine, kind: NameKind): string[] {
  if (kind === "consumer") return consumersOf(engine).map(({ consumer }) => consumer);
  if (kind === "queue") return [...engine.queues.byName.keys()];
  return [...engine.router.topology().exchanges, ...BUILT_IN_EXCHANGES].map(({ name }) => name);
}

/** The name, which may be left out where there is only one to choose from. */
export function existing(engine: Engine, kind: NameKind, name: string | undefined): string {
  const names = namesOf(engine, kind);
  const chosen = name ?? (names.length === 1 ? names[0] : undefined);
  if (chosen !== undefined && names.includes(chosen)) return chosen;
  throw new InputError(playProblem.noSuch(kind, name, names));
}

/** Reads `NAME`, `queue NAME` or `exchange NAME`. A bare name is a queue's if both have it. */
export function takeResource(engine: Engine, words: string[]): { kind: ResourceKind; name: string; rest: string[] } {
  const [first = "", second, ...others] = words;
  const kind = (["queue", "exchange"] as const).find((each) => engine.router[each](first));
  if (kind) return { kind, name: first, rest: words.slice(1) };
  if ((first === "queue" || first === "exchange") && second !== undefined) {
    return { kind: first, name: existing(engine, first, second), rest: others };
  }
  throw new InputError(playProblem.noSuch("queue", first, namesOf(engine, "queue")));
}

/** Reads `[CONSUMER] [BODY]`. What is left out is the oldest delivery that fits. */
export function heldDelivery(engine: Engine, words: string[]): { consumer: string; body: string } {
  const namesConsumer = words.length > 1 || engine.consumers.has(words[0] as string);
  const [name, body] = namesConsumer ? [existing(engine, "consumer", words[0]), words[1]] : [undefined, words[0]];
  const held = consumersOf(engine)
    .filter(({ consumer }) => (name ?? consumer) === consumer)
    .flatMap(({ consumer, held }) => held.map(({ message }) => ({ consumer, message })))
    .sort((a, b) => (name === undefined ? a.message.step - b.message.step : 0))
    .map(({ consumer, message }) => ({ consumer, body: message.published.body }));
  const delivery = held.find((each) => (body ?? each.body) === each.body);
  if (delivery) return delivery;
  throw new InputError(
    playProblem.notHeld(
      body,
      held.map((each) => each.body),
    ),
  );
}

/** The first of `prefix1`, `prefix2`, … that is free, counting from `start`. */
export function freshName(prefix: string, taken: ReadonlySet<string>, start: number = 1): string {
  let number = start;
  while (taken.has(prefix + number)) number++;
  return prefix + number;
}
