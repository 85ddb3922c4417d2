import { documentText } from "../messages/documents.ts";
import { sheetText } from "../messages/sheet.ts";
import type { Line } from "./lines.ts";
import { AnswerError, MAX_DEPTH } from "./node.ts";

export const MAX_LINES = 20_000;

/** Refuses a sheet that is too long, nests too deeply, or repeats its own parts through YAML aliases. */
export function checkLimits(lines: readonly Line[]): void {
  if (lines.length > MAX_LINES) throw new AnswerError(sheetText.tooLong(MAX_LINES), (lines[MAX_LINES] as Line).number);
  const levels: number[] = [];
  const anchors = new Set<string>();
  for (const { number, indent, text } of lines) {
    while ((levels.at(-1) ?? -1) >= indent) levels.pop();
    levels.push(indent);
    if (levels.length > MAX_DEPTH || (text.length > MAX_DEPTH && nestsTooDeep(text))) {
      throw new AnswerError(documentText.tooDeep(MAX_DEPTH), number);
    }
    if (text.includes("&")) for (const anchor of marked(text, /(?<![^\s[,])&([\w-]+)/g)) anchors.add(anchor);
    const alias = anchors.size > 0 && marked(text, /(?<![^\s[,])\*([\w-]+)/g).find((name) => anchors.has(name));
    if (alias) throw new AnswerError(sheetText.alias(alias), number);
  }
}

function marked(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] as string);
}

function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (let i = 0; i < text.length && depth <= MAX_DEPTH; i++) {
    // Clearing this bit makes braces brackets.
    const code = text.charCodeAt(i) & ~32;
    if (code === 91) depth++;
    else if (code === 93) depth--;
  }
  return depth > MAX_DEPTH;
}
