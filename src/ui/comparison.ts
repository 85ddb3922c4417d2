import type { Column } from "../engine/topic-alignment.ts";
import type { Comparison } from "../explain/comparison.ts";
import { visible } from "../explain/labels.ts";
import { matchText } from "../messages/explain.ts";
import type { Lang } from "../messages/text.ts";
import { describeVerdict } from "../messages/verdict.ts";
import { COLUMNS, colour, pad, printable, width, wrap } from "./terminal.ts";

const ROW_NAMES = ["binding key", "routing key", ""];
const GAP = "  ";

export function mark(matches: boolean): string {
  return matches ? colour.green("✓") : colour.red("✗");
}

export function renderComparison({ type, pattern, key, verdict, notes }: Comparison, lang: Lang): string[] {
  const answer = (verdict.matches ? matchText.matches : matchText.misses)[lang];
  const sentence = answer + matchText.colon[lang] + describeVerdict(verdict)[lang] + matchText.stop[lang];
  const columns =
    verdict.type === "topic" && verdict.alignment.columns.length > 0
      ? verdict.alignment.columns.map((column) => cellsOf(column, verdict.alignment.faults.includes(column), lang))
      : [[shown(pattern), shown(key), mark(verdict.matches)]];
  return [
    ...lineUp(columns),
    ...wrap(printable(sentence), `${mark(verdict.matches)} `),
    ...notes.flatMap((note) => wrap(printable(note[lang]), "  ")),
    "",
    ...wrap(matchText.rules[type][lang], matchText.rule[lang]),
  ];
}

function shown(text: string): string {
  return printable(visible(text));
}

function cellsOf({ pattern, words, verdict }: Column, isFault: boolean, lang: Lang): string[] {
  const nothing = verdict === "hash" ? colour.dim(matchText.noWords[lang]) : "";
  const cells = [pattern === undefined ? "" : shown(pattern), words.map(shown).join(".") || nothing];
  return [...cells.map((cell) => (isFault ? colour.red(cell) : cell)), mark(!isFault)];
}

/** Long keys continue in further blocks, so that words stay above each other. */
function lineUp(columns: string[][]): string[] {
  const start = ROW_NAMES.map((name) => colour.dim(pad(name, 12)));
  const blocks: string[][] = [];
  for (const cells of columns) {
    const size = Math.max(...cells.map((cell) => width(cell)));
    const last = blocks.at(-1);
    const rows = last && width(last[0] ?? "") + GAP.length + size <= COLUMNS ? (blocks.pop() as string[]) : start;
    blocks.push(rows.map((row, index) => row + GAP + pad(cells[index] ?? "", size)));
  }
  return blocks.flatMap((rows) => [...rows.map((row) => row.trimEnd()), ""]);
}
