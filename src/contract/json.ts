import { inputText } from "../messages/contract-input.ts";
import { InputError, messageOf } from "../messages/errors.ts";

/** `JSON.parse` quotes the text around a fault, which in a definitions file may be a password, so only the line is told. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(inputText.badJson, { file, line: lineOfFault(text, messageOf(error)) });
  }
}

function lineOfFault(text: string, message: string): number {
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  const position = /in JSON at position (\d+)|after JSON at position (\d+)/.exec(message);
  if (position) return lineAt(Number(position[1] ?? position[2]));
  if (!message.startsWith("Unexpected token")) return lineAt(text.trimEnd().length);
  // This message has no position: find the shortest start of the text that gives it.
  let [clean, faulty] = [0, text.length];
  while (text.lastIndexOf("\n", faulty - 1) >= clean && faulty - clean > 1) {
    const middle = (clean + faulty) >>> 1;
    if (hasUnexpectedToken(text.slice(0, middle))) faulty = middle;
    else clean = middle;
  }
  return lineAt(faulty - 1);
}

function hasUnexpectedToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return messageOf(error).startsWith("Unexpected token");
  }
}

/** The line of each row of each top-level list in valid JSON. A list that is the whole text is called "". */
export function rowLines(text: string): Map<string, number[]> {
  const sections = new Map<string, number[]>();
  const rowDepth = text.trimStart().startsWith("[") ? 1 : 2;
  let [depth, line, name, awaitsRow] = [0, 1, "", false];
  let rows: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (character === "\n") line++;
    if (character <= " ") continue;
    if (awaitsRow) rows.push(line);
    if (character === '"') {
      const start = at++;
      while (text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
      if (depth === rowDepth - 1) name = text.slice(start + 1, at);
    } else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    const opens = depth === rowDepth && (character === "[" || character === "{");
    if (opens) {
      rows = [];
      sections.set(name, rows);
    }
    awaitsRow = opens || (depth === rowDepth && character === ",");
  }
  return sections;
}
