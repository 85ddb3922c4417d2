import type { Stay } from "../engine/backlog.ts";
import type { Engine } from "../engine/engine.ts";
import type { Death, DeathReason, Event } from "../engine/events.ts";
import type { Publish, Step } from "../engine/steps.ts";
import { follow, type Journey } from "../explain/journey.ts";
import { describeFate, visible } from "../explain/labels.ts";
import { journeyText } from "../messages/journey.ts";
import { effectText } from "../messages/play.ts";
import { inBoth, type Text } from "../messages/text.ts";
import type { Session } from "./session.ts";

/** One queue's copy of a message. */
interface Presence {
  queue: string;
  step: number;
  body: string;
  deaths: readonly Death[];
}

/** With what it takes to say why it left. */
interface Resident extends Presence {
  isHeld: boolean;
  persistent: boolean;
  deadline: number;
}

export interface Effect {
  text: Text;
  isLoss: boolean;
}

/** Adds the step and tells what came of it. A broker reports no expiry or overflow, so those are found by comparing. */
export function perform(session: Session, step: Step): Effect[] {
  const { engine } = session;
  const journey = step.verb === "publish" ? follow(engine.router, step) : undefined;
  const newcomers = journey?.queues.map((queue) => newcomer(journey.message, session.steps.length + 1, queue, engine));
  const known = [...residents(engine), ...(newcomers ?? [])];
  const events = session.add(step);
  const deliveries = events.flatMap((event) => (event.type === "delivered" ? [deliveryOf(event, engine)] : []));
  const after = [...residents(engine), ...deliveries];
  const arrived = without(after, known);
  const deadLettered = new Set(arrived.flatMap(({ step, deaths }) => deaths.map(({ queue }) => `${step} ${queue}`)));
  const gone = without(known, after).filter(({ step, queue }) => !deadLettered.has(`${step} ${queue}`));
  const isNacked = events.some(({ type }) => type === "nacked");
  return [
    ...(journey ? [fateOf(journey)] : []),
    ...(isNacked ? [{ text: journeyText.nacked, isLoss: true }] : []),
    ...arrived.map(deadLetterEffect),
    ...gone.map((presence) => departureOf(presence, step, engine)),
    ...deliveries.map(({ body, consumer, redelivered }) => ({
      text: effectText.delivered(visible(body), visible(consumer), redelivered),
      isLoss: false,
    })),
  ];
}

function residents(engine: Engine): Resident[] {
  return [...engine.queues.byName].flatMap(([queue, { backlog, consumers }]) => {
    const describe = (stays: Stay[], isHeld: boolean): Resident[] =>
      stays.map(({ message: { step, deaths, published }, deadline }) => {
        return { queue, step, body: published.body, deaths, isHeld, persistent: published.persistent, deadline };
      });
    return [...[...consumers].flatMap(({ held }) => describe(held, true)), ...describe(backlog.list(), false)];
  });
}

function newcomer({ body, persistent, expiration }: Publish, step: number, queue: string, engine: Engine): Resident {
  const isDue = expiration === 0 || engine.router.queue(queue)?.arguments["x-message-ttl"] === 0;
  return { queue, step, body, deaths: [], isHeld: false, persistent, deadline: isDue ? 0 : Number.POSITIVE_INFINITY };
}

function deliveryOf(
  { consumer, copy }: Extract<Event, { type: "delivered" }>,
  engine: Engine,
): Presence & { consumer: string; redelivered: boolean } {
  return { ...copy.message, step: copy.step, consumer, queue: engine.consumers.get(consumer)?.queue ?? "" };
}

function without<T extends Presence>(these: T[], those: Presence[]): T[] {
  const identity = ({ step, queue, deaths }: Presence): string => JSON.stringify([step, queue, deaths]);
  const seen = new Set(those.map(identity));
  return these.filter((each) => seen.size < seen.add(identity(each)).size);
}

function fateOf(journey: Journey): Effect {
  const { fate, queues, message } = journey;
  const text = fate === "queued" ? journeyText.routed(queues.map(visible)) : describeFate(journey);
  return { text: inBoth((lang) => `${visible(message.body)}: ${text[lang]}`), isLoss: fate !== "queued" };
}

function deadLetterEffect({ body, queue, deaths }: Presence): Effect {
  return { text: effectText.deadLetter(visible(body), deaths[0] as Death, visible(queue)), isLoss: false };
}

function departureOf(resident: Resident, step: Step, { router, queues }: Engine): Effect {
  const [body, queue] = [visible(resident.body), visible(resident.queue)];
  const declared = router.queue(resident.queue);
  const { verb } = step;
  if (verb === "ack" && resident.isHeld) return { text: effectText.acked(body, queue), isLoss: false };
  if (verb === "purge" || verb === "delete" || (verb === "restart" && !(resident.persistent && declared))) {
    return { text: effectText[verb](body, queue), isLoss: true };
  }
  let reason: DeathReason = resident.deadline <= queues.now ? "expired" : "maxlen";
  if (step.verb === "nack" && !step.requeue && resident.isHeld) reason = "rejected";
  const target = declared?.arguments["x-dead-letter-exchange"];
  const onward =
    typeof target === "string" ? { name: visible(target), exists: Boolean(router.exchange(target)) } : undefined;
  return { text: effectText.died(body, { queue, reason, count: 1 }, onward), isLoss: true };
}
