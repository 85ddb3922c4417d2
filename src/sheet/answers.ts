import type { Block } from "./block.ts";
import { type Line, OPENS_PROSE } from "./lines.ts";

/** One exercise's part of a sheet. */
export interface Answer extends Block {
  name: string;
}

/** For each exercise, what matches the names that may stand inside its answer, if any may. */
export type Layout = ReadonlyMap<string, RegExp | undefined>;

/** Names outrank indentation, so that a slip in one answer never spills into the next. */
export function splitAnswers(lines: readonly Line[], layout: Layout): Answer[] {
  const answers: Answer[] = [];
  let open: Answer | undefined;
  const opensAnswer = (name: string, line: Line, isOutside: boolean): boolean => {
    if (layout.has(name) === isOutside) return isOutside;
    const fields = open && layout.get(open.name);
    // Unindented prose, or the letters of a choice, stay with their exercise.
    const isLoose = line.name === undefined && open !== undefined && layout.has(open.name) && !fields;
    return !isLoose && !fields?.test(name);
  };
  for (const line of lines) {
    const isOutside = !open || line.indent <= open.head.indent;
    const name = line.name ?? (isOutside ? /^[\p{L}\d][^\s#]*/u.exec(line.text)?.[0] : undefined);
    if (name !== undefined && opensAnswer(name, line, isOutside)) {
      const head = line.name === undefined ? { ...line, value: line.text.slice(name.length).trim() } : line;
      open = { name, head, body: [] };
      answers.push(open);
    } else open?.body.push(line);
  }
  return answers;
}

/** The answer as typed, without its name and without the margin. */
export function typedText({ head, body }: Block): string {
  const margin = body[0]?.indent ?? 0;
  let text = OPENS_PROSE.test(head.value) || /^#\s/.test(head.value) ? "" : head.value;
  for (const line of body) text += `${text && "\n"}${" ".repeat(Math.max(0, line.indent - margin))}${line.text}`;
  return text;
}

/** Nothing but names, as on a new sheet. */
export function isEmpty({ head, body }: Answer): boolean {
  return /^(?:#\s.*|[|>]-?)?$/.test(head.value) && body.every(({ name, value }) => name !== undefined && value === "");
}
