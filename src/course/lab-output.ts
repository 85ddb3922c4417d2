import type { Publish, Step } from "../engine/steps.ts";
import { repr } from "../messages/python.ts";
import { REPLY_NAMES, resultText } from "../messages/results.ts";
import type { Lang } from "../messages/text.ts";
import type { Observation } from "../scenario/observation.ts";
import { filled, keyTuple, listLines, padAll, shownName, tuple } from "./lab-lists.ts";

/** How a result is laid out. The first four are the layouts of the chapter on exchanges. */
export const FORMATS = ["direct", "topic", "fanout", "headers", "confirms", "plain"] as const;
export type Format = (typeof FORMATS)[number];

export interface ResultLine {
  text: string;
  /** What differs from run to run, so that no lab records it: a refusal's wording, a moving average. */
  aside?: string;
}

interface Run {
  steps: readonly Step[];
  observation: Observation;
  format: Format;
  lang: Lang;
}

/** Everything in an observation, in the course's format. */
export function resultLines(
  steps: readonly Step[],
  observation: Observation,
  lang: Lang,
  format: Format = "plain",
): ResultLine[] {
  const run = { steps, observation, format, lang };
  const lists = [...caseLines(run), ...consumerLines(run), ...queueLines(run), ...unseenLines(run)];
  const lines = [...timeline(run), ...lists.map((text) => ({ text }))];
  return lines.length > 0 ? lines : [{ text: resultText.nothing[lang] }];
}

function timeline({ steps, observation, format, lang }: Run): ResultLine[] {
  const { errors, returned, nacked, confirmed, routed, blocked, unblocked, inspections, reasons } = observation;
  const subject = (step: number): string => subjectOf(steps[step - 1]);
  const at = (step: number, text: string, aside?: string): ResultLine & { step: number } => ({ step, text, aside });
  const about = (step: number, text: string, aside?: string): ReturnType<typeof at> =>
    at(step, `${subject(step)} ${text}`, aside);
  return [
    ...blocked.map(({ step, reason }) => at(step, resultText.blocked(repr(reason))[lang])),
    ...unblocked.map(({ step }) => at(step, resultText.unblocked[lang])),
    ...errors.map(({ step, code }) => about(step, resultText.refused(reply(code))[lang], reasons[step])),
    ...returned.map(({ step, code }) => about(step, resultText.returned(reply(code))[lang])),
    ...nacked.map(({ step }) => about(step, resultText.nacked[lang])),
    ...routed.map(({ step, routed }) => about(step, resultText.routed(routed)[lang])),
    ...confirmed.flatMap(({ step, during }) => {
      if (during > step) return [at(during, resultText.confirmedLate(step, subject(step))[lang])];
      return format === "confirms" ? [about(step, resultText.confirmed[lang])] : [];
    }),
    ...inspections.map(({ step, utilisation, ...figures }) =>
      at(
        step,
        `${resultText.queue(shownName(figures.queue))[lang]}  ${resultText.figures(figures)[lang]}`,
        utilisation === undefined ? undefined : resultText.utilisation(utilisation)[lang],
      ),
    ),
  ]
    .sort((a, b) => a.step - b.step)
    .map(({ step, text, aside }) => ({ text: `${resultText.step(step)[lang]}  ${text}`, aside }));
}

function reply(code: number): string {
  return `${code} ${REPLY_NAMES[code] ?? ""}`.trim();
}

function subjectOf(step: Step | undefined): string {
  if (step?.verb === "publish") return tuple(step);
  if (step === undefined) return "";
  if ("name" in step) return `${step.verb} ${shownName(step.name)}`;
  if ("destination" in step) return `${step.verb} ${shownName(step.destination)}`;
  return "queue" in step ? `${step.verb} ${shownName(step.queue)}` : step.verb;
}

/** The chapter names each case after its body, which starts with `headers:`. */
function caseLines({ steps, format, lang }: Run): string[] {
  if (format !== "headers") return [];
  const cases = steps.filter((step) => step.verb === "publish");
  const names = padAll(cases.map(({ body }) => resultText.useCase(shownName(body.replace(/^headers:/, "")))[lang]));
  return cases.map(({ headers }, index) => `${names[index]} headers=${repr(headers)}`);
}

function consumerLines({ observation, lang }: Run): string[] {
  return Object.entries(observation.deliveries).flatMap(([name, messages]) =>
    listLines(`${resultText.consumer(shownName(name))[lang]} ${resultText.received[lang]}`, messages),
  );
}

function queueLines({ steps, observation, format, lang }: Run): string[] {
  const queues = Object.entries(observation.queues);
  const verb = (onlyRoutes(steps) ? resultText.received : resultText.holds)[lang];
  if (format === "topic") {
    return queues.flatMap(([name, messages]) => [
      `${resultText.boundQueue(shownName(name), bindingKeys(steps, name).join(", "))[lang]} ${verb}`,
      ...filled(messages.map(keyTuple)),
    ]);
  }
  const names = padAll(queues.map(([name]) => resultText.queue(shownName(name))[lang]));
  return queues.flatMap(([, messages], index) => {
    const heading = `${names[index]} ${verb}`;
    if (format === "plain" || format === "confirms") return listLines(heading, messages);
    // The chapter keeps these on one line, however long.
    if (lang === "zh") return `${format} ${heading}  [${messages.map(tuple).join(", ")}]`;
    return listLines(`${format} ${heading}`, messages);
  });
}

function bindingKeys(steps: readonly Step[], queue: string): string[] {
  const keys = new Set<string>();
  for (const step of steps) {
    if (!("destination" in step) || step.to !== "queue" || step.destination !== queue) continue;
    if (step.verb === "bind") keys.add(step.key);
    else keys.delete(step.key);
  }
  return [...keys].map(shownName);
}

function unseenLines({ steps, observation, format, lang }: Run): string[] {
  const messages = observation.unseen.map(({ step }) => steps[step - 1] as Publish);
  if (messages.length === 0) return [];
  const heading = (onlyRoutes(steps) ? resultText.noQueue : resultText.gone)[lang];
  return listLines(heading, messages, format === "topic" ? keyTuple : tuple);
}

/** When nothing can take a message out of a queue, what a queue holds at the end is all that it received. */
function onlyRoutes(steps: readonly Step[]): boolean {
  return steps.every((step) => {
    if (step.verb === "queue") return Object.keys(step.arguments).length === 0;
    if (step.verb === "publish") return step.expiration === undefined;
    return !["consume", "purge", "delete", "restart"].includes(step.verb);
  });
}
