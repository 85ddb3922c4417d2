// How a value is spelled in a cell of a Markdown table, in both directions.

/** Text that a code span in a table keeps as it is. Anything else is written as a JSON string. */
const PLAIN = /^(?!")[^\s`|\\\p{C}]+$/u;
const BREAKS_A_CELL = /[`|\p{C}\p{Zl}\p{Zp}]|<(?=!--)/gu;
const MEANS_EMPTY = /^(?:[-—–]+|[(（](?:empty|none|any|ignored|空|无|任意|忽略)[)）]|n\/a)$/i;
const SEPARATOR = /[,，、;；]|<br\s*\/?>/i;

export function textCell(text: string): string {
  return PLAIN.test(text) && !text.includes("<!--") ? `\`${text}\`` : jsonCell(text);
}

export function jsonCell(value: unknown): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `\`${JSON.stringify(value).replace(BREAKS_A_CELL, (found) => found.split("").map(escapeUnit).join(""))}\``;
}

/** Undefined for a line that is no table row. The outer bars are optional. */
export function cellsOf(line: string): string[] | undefined {
  const row = (line.includes("|") ? line : line.replaceAll("｜", "|")).trim();
  if (!row.includes("|")) return undefined;
  const cells = row.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
  return cells.slice(cells[0] === "" ? 1 : 0, cells.at(-1) === "" ? -1 : undefined);
}

/** A cell holds one value or several. Beside code spans, other text is a comment. A blank cell holds none. */
export function valuesOf(cell: string): string[] {
  const spans = cell.split("`");
  if (spans.length >= 3) return spans.filter((_span, i) => i % 2 === 1).map((span) => unquote(span.trim()));
  if (MEANS_EMPTY.test(cell)) return [];
  const text = cell.replace(/^\*\*(.+)\*\*$/, "$1").replace(/\\([!-/:-@[-`{-~])/g, "$1");
  if (/^"[^"]*"$/.test(text)) return [text.slice(1, -1)];
  return text
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter((part) => part !== "")
    .map((part) => part.replace(/^["“'‘](.*)["”'’]$/, "$1"));
}

/** JSON, or `name=value` pairs. Undefined when it is neither. */
export function tableOf(cell: string): unknown {
  const text = cell.replaceAll("`", "").trim();
  if (text === "" || MEANS_EMPTY.test(text)) return {};
  if (text.startsWith("{")) return fromJson(text) ?? fromJson(text.replace(/[“”']/g, '"'));
  const pairs = text.split(SEPARATOR).map((pair) => /^([^=:：]+)[=:：](.*)$/.exec(pair));
  if (pairs.includes(null)) return undefined;
  const entries = pairs.map((pair) => [pair?.[1]?.trim(), pair?.[2]?.trim() ?? ""] as const);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value === "null" ? null : (fromJson(value) ?? value)]),
  );
}

function unquote(span: string): string {
  return span.startsWith('"') ? String(fromJson(span) ?? span) : span;
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
