import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { float, type Table, type Value } from "../engine/values.ts";
import { documentText } from "../messages/documents.ts";
import { scenarioRule } from "../messages/scenario.ts";
import { syntaxText } from "../messages/sheet.ts";
import { AnswerError, type Node, spell } from "./node.ts";

/** Arguments that name something, so `1.10` and `no` stay text there as they do in a key. */
const NAMING = ["alternate-exchange", "x-dead-letter-exchange", "x-dead-letter-routing-key"];
const CONSTANTS: ReadonlyMap<string, Value> = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
  ["none", null],
  ["~", null],
]);

/** The entries of a mapping, which must all be `known` if that is given. */
export function fieldsOf(node: Node, what: string, known?: readonly string[]): Map<string, Node> {
  const fields = new Map<string, Node>();
  if (node.kind === "blank") return fields;
  if (node.kind !== "map") throw new AnswerError(documentText.wrongType(what, "object"), node.line);
  for (const { name, line, value } of node.entries) {
    if (known && !known.includes(name)) throw new AnswerError(documentText.unknownField(name, known), line);
    const earlier = fields.get(name);
    if (!earlier || earlier.kind === "blank") fields.set(name, value);
    else if (value.kind !== "blank" && spell(value) !== spell(earlier)) {
      throw new AnswerError(syntaxText.conflict(name, earlier.line), line);
    }
  }
  return fields;
}

/** A name or key that fits AMQP's wire format. */
export function shortText(node: Node | undefined, field: string): string | undefined {
  if (!node || node.kind === "blank") return undefined;
  if (node.kind !== "text") throw new AnswerError(documentText.wrongType(field, "string"), node.line);
  if (Buffer.byteLength(node.text) <= MAX_NAME_BYTES) return node.text;
  throw new AnswerError(documentText.invalid(field, scenarioRule.tooLong), node.line);
}

export function flag(node: Node | undefined, field: string): boolean | undefined {
  const value = node && typedValue(node);
  if (typeof value === "boolean" || value === undefined || value === null) return value ?? undefined;
  throw new AnswerError(documentText.wrongType(field, "boolean"), (node as Node).line);
}

/** Headers or arguments. Here alone `1` is a number and `"1"` is text, since RabbitMQ tells them apart. */
export function tableOf(node: Node | undefined, field: string): Table {
  if (!node) return {};
  const entries = [...fieldsOf(node, field)].map(([name, value]) => {
    if (name === "!" || name === "__proto__" || Buffer.byteLength(name) > MAX_NAME_BYTES) {
      throw new AnswerError(documentText.invalid(field, scenarioRule.table), value.line);
    }
    return [name, NAMING.includes(name) && value.kind === "text" ? value.text : typedValue(value)];
  });
  return Object.fromEntries(entries);
}

function typedValue(node: Node): Value {
  if (node.kind === "blank") return null;
  if (node.kind === "list") return node.items.map(typedValue);
  if (node.kind === "map") return tableOf(node, "arguments");
  const { text, quoted } = node;
  if (quoted) return text;
  if (/^[-+]?\d{1,15}$/.test(text)) return Number(text);
  if (/^[-+]?\d{1,15}\.\d+$/.test(text)) return float(Number(text));
  const constant = CONSTANTS.get(text.toLowerCase());
  return constant === undefined ? text : constant;
}
