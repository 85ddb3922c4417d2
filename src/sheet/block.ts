import { documentText } from "../messages/documents.ts";
import { syntaxText } from "../messages/sheet.ts";
import { parseFlow, parsePairs } from "./flow.ts";
import { type Line, lineOf, OPENS_PROSE } from "./lines.ts";
import { AnswerError, MAX_DEPTH, type Node } from "./node.ts";

/** A line and those that belong to it. */
export interface Block {
  head: Line;
  body: Line[];
}

const DASH = /^-(?:\s+|$|(?=[^-\d]))/;
const NO_VALUE = /^(?:#(?!\.).*)?$/;
const TABLES = ["headers", "arguments"];
const PAIR = /^[\w$.-]+\s*[=:：]/;

/** The value of a `name:` line. This reads the part of YAML that answers need, and forgives ragged indentation. */
export function parseBlock({ head, body }: Block, depth: number = 0): Node {
  const { value, number: line } = head;
  if (body.length > 0 && NO_VALUE.test(value)) return parseLines(body, depth + 1);
  if (TABLES.includes(head.name ?? "") && PAIR.test(value)) return parsePairs(value, line, body);
  if (!OPENS_PROSE.test(value)) return parseFlow(value, line, body);
  return parseFlow("", line, body);
}

export function parseLines(lines: Line[], depth: number = 0): Node {
  const first = lines[0] as Line;
  const line = first.number;
  if (depth > MAX_DEPTH) throw new AnswerError(documentText.tooDeep(MAX_DEPTH), line);
  if (DASH.test(first.text)) {
    const blocks = group(lines, ({ text }) => DASH.test(text));
    return { kind: "list", items: blocks.map((block) => parseItem(block, depth)), tuple: false, line };
  }
  if (first.name === undefined) return parseFlow(first.text, line, lines.slice(1));
  const entries = group(lines, ({ name }) => name !== undefined).map((block) => ({
    name: block.head.name as string,
    line: block.head.number,
    value: parseBlock(block, depth),
  }));
  return { kind: "map", entries, line };
}

function parseItem({ head, body }: Block, depth: number): Node {
  const text = head.text.replace(DASH, "");
  const inner = lineOf(head.number, head.indent + head.text.length - text.length, text);
  // As in YAML, `- direct:info` is text and `- key: info` is not.
  const isPair = inner.name !== undefined && /:(?:\s|$)|：/.test(text);
  if (isPair || DASH.test(text)) return parseLines([inner, ...body], depth + 1);
  return parseBlock({ head: { ...inner, value: text }, body }, depth);
}

/** Splits lines into siblings. A deeper line is a sibling too when the one before it is complete. */
function group(lines: Line[], mayLead: (line: Line) => boolean): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const line of lines) {
    const isSibling = !open || line.indent <= open.head.indent || (open.body.length === 0 && isComplete(open.head));
    if (isSibling && mayLead(line)) {
      open = { head: line, body: [] };
      blocks.push(open);
    } else if (open && line.indent <= open.head.indent && /^[\w.-]+\s+[["]/.test(line.text) && !DASH.test(line.text)) {
      throw new AnswerError(syntaxText.noColon(line.text.replace(/\s.*/, "")), line.number);
    } else open?.body.push(line);
  }
  return blocks;
}

function isComplete({ text, value, name }: Line): boolean {
  if (name === undefined) return /^-\s*[^-\s:：[{][^:：]*$/.test(text);
  return !NO_VALUE.test(value) && value.split(/[[{]/).length === value.split(/[\]}]/).length;
}
