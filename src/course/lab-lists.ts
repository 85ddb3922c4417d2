import type { Received } from "../engine/events.ts";
import { repr } from "../messages/python.ts";
import { width } from "../messages/width.ts";

/** Results are laid out for this width on every terminal, since labs record them. */
const COLUMNS = 80;

type Message = Pick<Received, "key" | "body"> & Partial<Received>;

export function tuple({ key, body }: Message): string {
  return `(${repr(key)}, ${repr(body)})`;
}

export function keyTuple({ key }: Message): string {
  return `(${repr(key)}, ...)`;
}

/** A name as it is, unless its ends or some of its characters could not be seen. */
export function shownName(name: string): string {
  return /^[^\p{C}\p{Z}]+$/u.test(name) ? name : repr(name);
}

export function padAll(texts: readonly string[]): string[] {
  const widest = texts.reduce((most, text) => Math.max(most, width(text)), 0);
  return texts.map((text) => text + " ".repeat(widest - width(text)));
}

/** A Python list after its heading: on the same line if it fits, else below, with remarks as comments. */
export function listLines(heading: string, messages: readonly Message[], spell: typeof tuple = tuple): string[] {
  const items = messages.map(spell);
  const remarks = messages.map(remarksOn);
  const oneLine = `${heading}  [${items.join(", ")}]`;
  if (remarks.some((each) => each.length > 0)) return [heading, ...annotated(punctuated(items), remarks)];
  return width(oneLine) <= COLUMNS ? [oneLine] : [heading, ...filled(items)];
}

/** A Python list on as few lines as hold it. */
export function filled(items: readonly string[]): string[] {
  return fill(
    punctuated(items).map((item) => item.trimStart()),
    "  ",
    "   ",
  );
}

/** Puts pieces that must stay whole on as few lines as hold them. */
export function fill(pieces: readonly string[], prefix: string, indent: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && width(`${last} ${piece}`) <= COLUMNS) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push((last === undefined ? prefix : indent) + piece);
  }
  return lines;
}

function punctuated(items: readonly string[]): string[] {
  if (items.length === 0) return ["[]"];
  return items.map((item, index) => `${index === 0 ? "[" : " "}${item}${index === items.length - 1 ? "]" : ","}`);
}

function annotated(items: readonly string[], remarks: readonly string[][]): string[] {
  return items.flatMap((item, index) => {
    const notes = remarks[index] ?? [];
    const oneLine = notes.length === 0 ? `  ${item}` : `  ${item}  # ${notes.join(", ")}`;
    return width(oneLine) <= COLUMNS ? [oneLine] : [`  ${item}`, ...notes.map((note) => `     # ${note}`)];
  });
}

function remarksOn({ message_id, redelivered, deaths = [] }: Message): string[] {
  return [
    ...(message_id === undefined ? [] : [`message_id=${repr(message_id)}`]),
    ...(redelivered ? ["redelivered=True"] : []),
    ...deaths.map(({ queue, reason, count }) => `x-death=${repr({ queue, reason, count })}`),
  ];
}
