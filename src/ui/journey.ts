import { type Hop, type Journey, nearestFirst } from "../explain/journey.ts";
import {
  bindingLabel,
  describeAttempt,
  describeFate,
  exchangeLabel,
  messageLabels,
  visible,
} from "../explain/labels.ts";
import type { Answer } from "../explain/question.ts";
import type { Sequel } from "../explain/sequel.ts";
import { journeyText } from "../messages/journey.ts";
import { suggest } from "../messages/nearest.ts";
import type { Lang } from "../messages/text.ts";
import { mark } from "./comparison.ts";
import { attemptLines, hopNotes } from "./hops.ts";
import { COLUMNS, colour, printable, wrap } from "./terminal.ts";

const MAX_MISSES = 20;
const MAX_LISTED = 12;

interface Options {
  lang: Lang;
  version: string;
  /** List every miss, however many. */
  all: boolean;
}

export function renderJourney(answer: Answer, journey: Journey, options: Options): string[] {
  const { lang, version } = options;
  const { source, part, step } = answer;
  const origin = [source.label, part.name, step ? journeyText.step(step)[lang] : "", journeyText.engine(version)[lang]];
  const paragraphs = [
    [
      ...prose(origin.filter(Boolean).join(" · ")).map(colour.dim),
      ...prose(messageLabels(journey.message).join(", "), `${journeyText.message[lang]}  `),
    ],
    ...journey.hops.map((hop) => hopLines(hop, answer, journey, options)),
    outcomeLines(answer, journey, lang),
    otherQuestions(answer, lang).map(colour.dim),
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

function prose(text: string, prefix: string = ""): string[] {
  return wrap(printable(text), prefix);
}

function hopLines(hop: Hop, { part }: Answer, journey: Journey, { lang, all }: Options): string[] {
  const { exchange, attempts } = hop;
  const room = attempts.filter(({ verdict }) => verdict.matches).length + MAX_MISSES;
  const shown = all || attempts.length <= room ? attempts : nearestFirst(attempts).slice(0, room);
  const notes = [
    ...(shown.length < attempts.length ? [journeyText.moreMisses(attempts.length - shown.length)[lang]] : []),
    ...hopNotes(hop, lang),
    ...("guessed" in part && part.guessed.has(exchange.name)
      ? [journeyText.guessed(visible(exchange.name))[lang]]
      : []),
  ];
  return [
    colour.bold(printable(exchangeLabel(exchange, lang))),
    ...attemptLines(hop, shown, journey, lang, COLUMNS),
    ...notes.flatMap((note) => prose(note, "  ")),
  ];
}

function outcomeLines({ sequel, unmade, topology }: Answer, journey: Journey, lang: Lang): string[] {
  const { fate, nearest, hops, message, queues, refusal } = journey;
  const typeOf = (name: string): string | undefined =>
    hops.find(({ exchange }) => exchange.name === name)?.exchange.type;
  const later = sequel ? sequelLines(sequel, lang) : [];
  const headline = later.length > 0 ? journeyText.routed(queues.map(visible)) : describeFate(journey);
  const lines = prose(headline[lang], `${mark(fate === "queued")} `);
  if (refusal?.code === 404)
    lines.push(
      ...prose(
        suggest(
          message.exchange,
          topology.exchanges.map(({ name }) => name),
        )[lang],
        "  ",
      ),
    );
  for (const { binding, reason } of unmade.slice(0, MAX_LISTED)) {
    lines.push(...prose(journeyText.unmade(bindingLabel(typeOf(binding.source), binding, lang), reason)[lang], "  "));
  }
  if (nearest) {
    const { binding } = nearest;
    lines.push(...prose(journeyText.nearest(bindingLabel(typeOf(binding.source), binding, lang))[lang], "  "));
    lines.push(...prose(describeAttempt(nearest, message)[lang], "    "));
  }
  if (later.length > 0) lines.push(`  ${journeyText.later[lang]}`);
  return [...lines, ...later.flatMap((line) => prose(line, "  - "))];
}

/** Nothing, when every copy simply stays in its queue. */
function sequelLines({ nacked, sightings, vanishesFrom, lostByRejection }: Sequel, lang: Lang): string[] {
  const justStays = sightings.every(({ by, deaths }) => by === "queue" && deaths.length === 0);
  if (justStays && !nacked && vanishesFrom.length === 0) return [];
  const seen = sightings.map(({ by, name, deaths: [death] }) => {
    const where = (by === "queue" ? journeyText.remains : journeyText.delivered)(visible(name));
    return where[lang] + (death ? journeyText.asDeadLetter(death)[lang] : "");
  });
  const rejected = lostByRejection.map((queue) => journeyText.lostByRejection(visible(queue))[lang]);
  const lost = vanishesFrom.map((queue) => journeyText.vanishes(visible(queue))[lang]);
  return [...(nacked ? [journeyText.nacked[lang]] : []), ...seen, ...rejected, ...lost];
}

function otherQuestions({ source, part, step, published }: Answer, lang: Lang): string[] {
  const line = (lead: string, items: string[]): string[] =>
    items.length === 0
      ? []
      : prose(lead + items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ", …" : ""));
  const messages = published
    .filter((each) => step !== undefined && each.step !== step)
    .map(({ step, message }) => `${step} (${visible(message.key || message.body)})`);
  const parts = source.parts.filter((other) => other !== part).map(({ name }) => name);
  return [
    ...line(journeyText.others[lang], messages),
    ...line(journeyText.otherParts(source.selector ?? "")[lang], parts),
  ];
}
