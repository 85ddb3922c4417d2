import { exchangeName } from "../explain/labels.ts";
import { journeyText } from "../messages/journey.ts";
import { HELP, screenText, WELCOME } from "../messages/play-help.ts";
import type { Lang } from "../messages/text.ts";
import { spellDuration } from "../play/line.ts";
import type { Playground } from "../play/playground.ts";
import { mark } from "./comparison.ts";
import { type Board, exchangeLines } from "./play-exchanges.ts";
import { hintLines } from "./play-hints.ts";
import { queueLines } from "./play-queues.ts";
import { colour, printable, width, wrap } from "./terminal.ts";

const SMALLEST = { columns: 30, rows: 13 };
/** The status line, the prompt with its rule, and two hints. */
const FIXED_ROWS = 5;

export interface View {
  typed: string;
  cursor: number;
  page: number;
  columns: number;
  rows: number;
  lang: Lang;
}

export interface Pane {
  title: string;
  lines: string[];
  rows: number;
  hasMore: boolean;
  /** The page in view, which stops at the last. */
  page: number;
}

/** One screen, ready to be laid out. */
export interface Frame {
  title: string;
  status: string;
  /** Each has a rule above it. */
  panes: Pane[];
  prompt: string;
  cursorColumn: number;
  hints: string[];
}

/** Undefined when the window is too small to hold one. */
export function frameOf(playground: Playground, view: View): Frame | undefined {
  const { typed, lang, columns, rows } = view;
  if (columns < SMALLEST.columns || rows < SMALLEST.rows) return undefined;
  const { engine, steps, isSaved, title } = playground;
  const preview = playground.preview(typed);
  return {
    title: printable(["keel play", journeyText.engine(engine.rules.version)[lang], title].filter(Boolean).join("  ")),
    status: screenText.status(spellDuration(engine.queues.now), steps.length, isSaved)[lang],
    panes: panesOf({ playground, journey: preview?.journey, lang, columns }, rows - FIXED_ROWS, view.page),
    ...promptOf(playground, view),
    hints: hintLines(playground, typed, preview, lang),
  };
}

function panesOf(board: Board, rows: number, page: number): Pane[] {
  const { playground, journey, lang, columns } = board;
  const prose = (lines: typeof HELP): string[] =>
    lines.flatMap((line) =>
      "heading" in line ? wrap(line.heading[lang], "", columns).map(colour.bold) : wrap(line[lang], "  ", columns),
    );
  if (playground.mode === "help") return [paged("help", prose(HELP), rows - 1, page)];
  const outcome = outcomePane(board, rows >= 16 ? 3 : 1);
  const room = rows - outcome.rows - 1;
  if (playground.steps.length === 0 && (!journey || playground.exchange === ""))
    return [paged("", prose(WELCOME), room - 1, page), outcome];
  // The queues get the rows that they need, but no more than half unless the bindings leave them.
  const shared = room - 2;
  const needed = {
    exchanges: exchangeLines(board, shared, shared).length,
    queues: queueLines(board, shared, shared).length,
  };
  const lower = Math.max(1, Math.min(needed.queues, Math.floor(shared / 2)), shared - needed.exchanges);
  const upper = shared - lower;
  return [
    paged(screenText.exchanges[lang], exchangeLines(board, upper, upper * (page + 1)), upper, page),
    paged(screenText.queues[lang], queueLines(board, lower, lower * (page + 1)), lower, page),
    outcome,
  ];
}

function paged(title: string, lines: string[], rows: number, page: number): Pane {
  const start = Math.min(page * rows, Math.max(0, lines.length - rows));
  return {
    title,
    lines: lines.slice(start, start + rows),
    rows,
    hasMore: lines.length > rows,
    page: Math.ceil(start / rows),
  };
}

function outcomePane({ playground, lang, columns }: Board, rows: number): Pane {
  const { entered, remarks } = playground;
  const lines: string[] = [];
  for (const [index, { text, tone }] of remarks.entries()) {
    const own = wrap(printable(text[lang]), tone === "plain" ? "  " : `${mark(tone === "good")} `, columns);
    const isLast = index === remarks.length - 1;
    if (index > 0 && lines.length + own.length + Number(!isLast) > 2 * rows) {
      lines.push(`  ${screenText.moreRemarks(remarks.length - index)[lang]}`);
      break;
    }
    lines.push(...own);
  }
  const shown = lines.slice(0, 2 * rows);
  return { title: printable(entered), lines: shown, rows: Math.max(rows, shown.length), hasMore: false, page: 0 };
}

/** A line longer than the window slides, so that the cursor stays in view. */
function promptOf(
  { exchange }: Playground,
  { typed, cursor, columns, lang }: View,
): Pick<Frame, "prompt" | "cursorColumn"> {
  const label = `${tail(printable(exchangeName(exchange, lang)), Math.floor(columns / 3))}> `;
  const before = tail(printable(typed.slice(0, cursor)), columns - width(label) - 2);
  return { prompt: colour.cyan(label) + before + printable(typed.slice(cursor)), cursorColumn: width(label + before) };
}

function tail(text: string, columns: number): string {
  const characters = [...text].slice(-columns);
  while (width(characters.join("")) > columns) characters.shift();
  return characters.join("");
}
