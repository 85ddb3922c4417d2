import { alternateOf, DEFAULT_EXCHANGE, type Exchange } from "../engine/topology.ts";
import { type Hop, type Journey, nearestFirst } from "../explain/journey.ts";
import { conditionLabel, destinationLabel, exchangeLabel, visible } from "../explain/labels.ts";
import { journeyText } from "../messages/journey.ts";
import { screenText } from "../messages/play-help.ts";
import type { Lang } from "../messages/text.ts";
import type { Playground } from "../play/playground.ts";
import { argumentLabels } from "../play/short-names.ts";
import { attemptLines, hopNotes, widestShortCell } from "./hops.ts";
import { colour, pad, printable } from "./terminal.ts";

/** What both halves of the board are drawn from. */
export interface Board {
  playground: Playground;
  /** The message that is being typed. */
  journey: Journey | undefined;
  lang: Lang;
  columns: number;
}

/** Everything in its usual place if that fits in `rows`; otherwise what matters now comes first. */
export function exchangeLines(board: Board, rows: number, wanted: number): string[] {
  const { playground, journey } = board;
  const hops = new Map(journey?.hops.map((hop) => [hop.exchange.name, hop]));
  const names = playground.exchanges();
  const draw = (order: string[], limit: number, misses: number): string[] => {
    const lines: string[] = [];
    for (const name of new Set(order)) {
      const [hop, exchange] = [hops.get(name), playground.engine.router.exchange(name)];
      if (!exchange || lines.length > limit) continue;
      const body = hop && journey ? litLines(hop, journey, board, misses, limit) : idleLines(exchange, board, limit);
      lines.push(heading(exchange, board), ...body);
    }
    return lines;
  };
  const whole = draw([...names, ...hops.keys()], rows, Number.POSITIVE_INFINITY);
  if (whole.length <= rows) return whole;
  // Misses give way until the message's whole path is in view.
  let misses = rows;
  while (misses > 1 && draw([...hops.keys()], rows, misses).length > rows) misses--;
  return draw([playground.exchange, ...hops.keys(), ...names], wanted, misses);
}

/** An alternate or dead-letter exchange that points at nothing is the classic silent loss. */
export function danglingNote(target: unknown, { playground, lang }: Board): string[] {
  const isMissing = typeof target === "string" && !playground.engine.router.exchange(target);
  return isMissing ? [colour.red(printable(screenText.missing(visible(target))[lang]))] : [];
}

function heading(exchange: Exchange, board: Board): string {
  const { playground, lang } = board;
  const flags = [...(exchange.internal ? ["internal"] : []), ...(exchange.durable ? [] : ["transient"])];
  return [
    colour.bold(printable(exchangeLabel(exchange, lang))),
    ...[...flags, ...argumentLabels(exchange.arguments)].map(printable),
    ...danglingNote(alternateOf(exchange), board),
    ...(exchange.name === playground.exchange ? [colour.cyan(screenText.publishHere[lang])] : []),
  ].join("  ");
}

function idleLines({ name, type }: Exchange, { playground, lang, columns }: Board, limit: number): string[] {
  const bindings = playground.engine.router.bindingsFrom(name).slice(0, limit);
  const nothing = name === DEFAULT_EXCHANGE ? screenText.byQueueName : journeyText.noBindings;
  if (bindings.length === 0) return [colour.dim(`    ${nothing[lang]}`)];
  const conditions = bindings.map((binding) => printable(conditionLabel(type, binding, lang)));
  const size = widestShortCell(conditions, columns);
  return bindings.map(
    (binding, index) => `    ${pad(conditions[index] ?? "", size)} -> ${printable(destinationLabel(binding))}`,
  );
}

function litLines(hop: Hop, journey: Journey, { lang, columns }: Board, misses: number, limit: number): string[] {
  const { attempts } = hop;
  const room = attempts.filter(({ verdict }) => verdict.matches).length + misses;
  const shown = attempts.length <= room ? attempts : ranked(hop).slice(0, room);
  const hidden = attempts.length - shown.length;
  const notes = [...(hidden > 0 ? [screenText.moreMisses(hidden)[lang]] : []), ...hopNotes(hop, lang)];
  return [...attemptLines(hop, shown.slice(0, limit), journey, lang, columns), ...notes.map((note) => `    ${note}`)];
}

const rankings = new WeakMap<Hop, Hop["attempts"]>();

function ranked(hop: Hop): Hop["attempts"] {
  const ranking = rankings.get(hop) ?? nearestFirst(hop.attempts);
  rankings.set(hop, ranking);
  return ranking;
}
