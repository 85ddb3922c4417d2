import type { Design, Grader } from "../course/grader.ts";
import { alternateOf, type Queue, type Topology } from "../engine/topology.ts";
import { captureText } from "../messages/check.ts";
import { InputError } from "../messages/errors.ts";
import { LANGS } from "../messages/text.ts";
import { typedText } from "../sheet/answers.ts";
import { looksLikeSheet, readSheet, type Sheet } from "../sheet/read.ts";
import { replaceAnswer } from "../sheet/replace.ts";
import { spellTopology } from "../sheet/topology.ts";
import { beyond } from "./changes.ts";
import { EMPTY_TOPOLOGY } from "./design.ts";
import { diceFor, drawWords, type Words } from "./draw.ts";
import { fill } from "./fill.ts";
import { locateAnswers } from "./layout.ts";
import { promptOf } from "./questions.ts";
import { isAssigned } from "./stamp.ts";

/** The design or repair with this id, with its words in place. The id may be left out when there is only one. */
export function designOn(text: string, sheet: Sheet, grader: Grader, id: string | undefined): Design {
  const designs = grader.exercises.filter((each): each is Design => each.kind === "design" || each.kind === "repair");
  const [template, another] = designs.filter((each) => id === undefined || each.id === id);
  if (!template || another)
    throw new InputError(
      captureText.which(
        id,
        designs.map((each) => each.id),
      ),
    );
  const words = isAssigned(sheet)
    ? wordsShown(template, text)
    : drawWords(template, diceFor(grader, template, { student: sheet.student ?? "" }));
  if (!words) throw new InputError(captureText.questionGone(template.id), { file: sheet.file });
  return fill(template, words);
}

/** Without the salt, the words are read off the question: it is the exercise's prompt, word for word. */
function wordsShown(exercise: Design, text: string): Words | undefined {
  const shown = text.match(/[A-Za-z]+/g) ?? [];
  const prompt = promptOf({ exercise, letters: [] });
  for (const lang of LANGS) {
    const parts = prompt[lang].match(/\$?[A-Za-z]+/g) ?? [];
    const start = shown.findIndex((_word, at) =>
      parts.every((part, i) => part.startsWith("$") || part === shown[at + i]),
    );
    const pairs = parts.map((part, i) => [part.toLowerCase(), shown[start + i]?.toLowerCase() ?? ""] as const);
    if (start >= 0)
      return new Map(pairs.filter(([part]) => part.startsWith("$")).map(([part, word]) => [part.slice(1), word]));
  }
  return undefined;
}

/** What the student built for this exercise: all that is connected to its names, less what it gives. */
export function builtFor(exercise: Design, onBroker: Topology): Topology {
  const { given, between } = exercise;
  if (between) {
    const { source, queue } = between;
    const bindings = onBroker.bindings.filter(
      (each) => each.source === source && each.to === "queue" && each.destination === queue,
    );
    if (bindings.length === 0) throw new InputError(captureText.noBindings(source, queue));
    return { ...EMPTY_TOPOLOGY, bindings };
  }
  const named = namesIn(exercise);
  const places = connected(named, onBroker);
  const isOwn =
    (kind: "exchange" | "queue") =>
    ({ name }: { name: string }) =>
      places.has(`${kind} ${name}`) && !given[`${kind}s`].some((each) => each.name === name);
  const exchanges = onBroker.exchanges.filter(isOwn("exchange"));
  const queues = onBroker.queues.filter(isOwn("queue")).map(withoutDefaults);
  const bindings = onBroker.bindings.filter(({ to, destination }) => places.has(`${to} ${destination}`));
  const built = beyond({ exchanges, queues, bindings }, given);
  if (Object.values(built).flat().length === 0)
    throw new InputError(captureText.nothing([...named].map((place) => place.replace(/^\w+ /, ""))));
  return built;
}

function namesIn({ given, broken = EMPTY_TOPOLOGY, require, scenarios }: Design): Set<string> {
  return new Set([
    ...[...given.exchanges, ...broken.exchanges].map(({ name }) => `exchange ${name}`),
    ...[...given.queues, ...broken.queues].map(({ name }) => `queue ${name}`),
    ...require.flatMap(({ from, queue }) => [`exchange ${from}`, `queue ${queue}`]),
    ...scenarios.flatMap(({ steps }) =>
      steps.flatMap((step) => {
        if (step.verb === "publish") return step.exchange === "" ? `queue ${step.key}` : `exchange ${step.exchange}`;
        return "queue" in step ? `queue ${step.queue}` : [];
      }),
    ),
  ]);
}

/** Follows bindings both ways, and alternate and dead-letter exchanges forwards. */
function connected(start: Set<string>, { exchanges, queues, bindings }: Topology): Set<string> {
  const links = [
    ...bindings.flatMap(({ source, to, destination }) => {
      const [from, into] = [`exchange ${source}`, `${to} ${destination}`];
      return [
        [from, into],
        [into, from],
      ];
    }),
    ...exchanges.map((exchange) => [`exchange ${exchange.name}`, `exchange ${alternateOf(exchange) ?? ""}`]),
    ...queues.map(
      ({ name, arguments: { "x-dead-letter-exchange": exchange = "", "x-dead-letter-routing-key": key = "" } }) => [
        `queue ${name}`,
        exchange === "" ? `queue ${key}` : `exchange ${exchange}`,
      ],
    ),
  ];
  const places = new Set(start);
  for (const place of places) for (const [from, into] of links) if (from === place) places.add(into as string);
  return places;
}

function withoutDefaults(queue: Queue): Queue {
  const { "x-queue-type": type, ...others } = queue.arguments;
  return type === "classic" ? { ...queue, arguments: others } : queue;
}

/** The sheet's new text. It is read back first, so that no other answer can come to harm. */
export function withCaptured(
  text: string,
  sheet: Sheet,
  grader: Grader,
  { id, between, broken }: Design,
  built: Topology,
): string {
  const answer = spellTopology(built, between, broken);
  const before = locateAnswers(sheet, grader).answers;
  const changed = replaceAnswer(text, sheet, id, before.get(id), answer);
  const expected = new Map([...before].map(([name, each]) => [name, typedText(each)])).set(id, answer);
  const after = looksLikeSheet(changed) ? locateAnswers(readSheet(changed, sheet.file), grader) : undefined;
  const isSound =
    after &&
    !after.doubts.has(id) &&
    [...expected].every(([name, typed]) => {
      const found = after.answers.get(name);
      return found && typedText(found) === typed;
    });
  if (!isSound) throw new InputError(captureText.noPlace(id, answer), { file: sheet.file });
  return changed;
}
