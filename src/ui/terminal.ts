import picocolors from "picocolors";
import { width } from "../messages/width.ts";
import { wrapAt } from "../messages/wrap.ts";

export { width };

// picocolors would also colour a pipe on Windows and under CI.
const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
export const colour = picocolors.createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : Boolean(process.stdout.isTTY) && TERM !== "dumb"),
);

/** Prose is wrapped to this. */
export const COLUMNS: number = Math.max(40, Math.min(process.stdout.columns || 80, 100));

/** Users' text must not move the cursor or reorder a line. Apply it before any colour. Line breaks stay. */
export function printable(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function pad(text: string, columns: number): string {
  return text + " ".repeat(Math.max(0, columns - width(text)));
}

/** Lines up the cells of each column. */
export function table(rows: readonly (readonly string[])[], gap: string = "  "): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, width(cell));
  return rows.map((row) =>
    row
      .map((cell, i) => pad(cell, widths[i] ?? 0))
      .join(gap)
      .trimEnd(),
  );
}

export function wrap(text: string, prefix: string = "", columns: number = COLUMNS): string[] {
  return wrapAt(text, prefix, columns);
}
