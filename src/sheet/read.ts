import { documentText } from "../messages/documents.ts";
import { InputError, type Problem } from "../messages/errors.ts";
import { tooLarge } from "../messages/files.ts";
import { sheetText } from "../messages/sheet.ts";
import { parseFlow } from "./flow.ts";
import { checkLimits } from "./limits.ts";
import { contentLines, type Line, lineOf, opensAnswers } from "./lines.ts";
import { AnswerError, isBlank, type Node, spell } from "./node.ts";

export const MAX_SHEET_BYTES = 2 ** 20;
export const SHEET_FORMAT = 1;

export interface Sheet {
  file: string;
  /** As typed: `1` and `01` are the same lab. */
  lab: string;
  student?: string;
  name?: string;
  /** Which questions it holds. A handwritten sheet has none. */
  stamp?: string;
  /** What stands under `answers`. See `splitAnswers`. */
  lines: Line[];
  /** The line of `answers:` itself. */
  answersLine: number;
}

const FIELDS: ReadonlyMap<string, string> = new Map([
  ...["format", "lab", "student", "name", "questions", "answers"].map((field) => [field, field] as const),
  ["学号", "student"],
  ["姓名", "name"],
]);

const fieldPattern = (names: string): RegExp =>
  new RegExp(`(?:^|[{,])[^\\S\\r\\n]{0,16}["“]?(?:${names})["”]? ?[:：]`, "im");
const [ANSWERS, IDENTITY] = [fieldPattern("answers"), fieldPattern("lab|student")];

/** Tells a sheet from a student's other files, even a sheet that cannot be read. */
export function looksLikeSheet(text: string): boolean {
  return IDENTITY.test(text) && ANSWERS.test(text);
}

export function readSheet(text: string, file: string): Sheet {
  if (Buffer.byteLength(text) > MAX_SHEET_BYTES) throw new InputError(tooLarge(MAX_SHEET_BYTES), { file });
  try {
    const lines = contentLines(text);
    checkLimits(lines);
    return sheetOf(lines[0]?.text.startsWith("{") ? unfold(lines[0], lines.slice(1), 0) : lines, file);
  } catch (error) {
    throw error instanceof AnswerError ? new InputError(error.problem, { file, line: error.line }) : error;
  }
}

function sheetOf(all: Line[], file: string): Sheet {
  const refuse = (problem: Problem, line?: number): InputError => new InputError(problem, { file, line });
  const opening = all.find(opensAnswers);
  if (!opening) throw refuse(all.length === 0 ? sheetText.empty : sheetText.noAnswers);
  const fields = new Map<string, string>();
  const lines: Line[] = [];
  for (const line of all) {
    const isInside = line.number >= opening.number && line.indent > opening.indent;
    const field = isInside ? undefined : FIELDS.get(line.name?.toLowerCase() ?? "");
    if (field === undefined) {
      if (line.number >= opening.number) lines.push(line);
    } else if (field === "answers") {
      if (/^[^#]/.test(line.value)) lines.push(line);
    } else {
      const value = field === "name" ? looseText(line) : textOf(parseFlow(line.value, line.number));
      if (value === "") continue;
      if (field !== "name" && (fields.get(field) ?? value) !== value) throw refuse(sheetText.twice(field), line.number);
      if (field === "format" && Number(value) !== SHEET_FORMAT) throw refuse(sheetText.format(value), line.number);
      fields.set(field, value);
    }
  }
  const lab = fields.get("lab");
  if (lab === undefined) throw refuse(sheetText.noLab);
  return {
    file,
    lab: lab.normalize("NFKC"),
    student: fields.get("student")?.normalize("NFKC"),
    name: fields.get("name"),
    stamp: fields.get("questions"),
    answersLine: opening.number,
    lines: lines[0] === opening ? unfold(opening, lines.slice(1), 1) : lines,
  };
}

function textOf(node: Node): string {
  if (node.kind === "text" || isBlank(node)) return node.kind === "text" && !isBlank(node) ? node.text.trim() : "";
  throw new AnswerError(documentText.wrongType(spell(node).slice(0, 40), "string"), node.line);
}

/** A person's name decides nothing, so it may hold anything. */
function looseText({ value, number }: Line): string {
  try {
    return textOf(parseFlow(value, number));
  } catch {
    return value;
  }
}

/** Turns `{a: b, c: d}`, as JSON has it, into a line for each entry. */
function unfold(head: Line, more: Line[], indent: number): Line[] {
  const node = parseFlow(head.value, head.number, more);
  if (node.kind === "map") {
    return node.entries.map(({ name, line, value }) => lineOf(line, indent, `${name}: ${spell(value)}`));
  }
  if (/^(?:\[\]|null|~)$/.test(spell(node))) return [];
  throw new AnswerError(documentText.wrongType("answers", "object"), head.number);
}
