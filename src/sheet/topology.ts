import type { Binding, Exchange, Queue, Topology } from "../engine/topology.ts";
import { isTable, type Table, type Value, wholeFloat } from "../engine/values.ts";
import { documentText } from "../messages/documents.ts";
import { scenarioRule } from "../messages/scenario.ts";
import { fieldsOf, flag, shortText, tableOf } from "./fields.ts";
import { AnswerError, isBlank, itemsOf, type Node } from "./node.ts";

export const TOPOLOGY_FIELDS: readonly string[] = ["exchanges", "queues", "bindings"];
const BINDING_FIELDS = ["source", "queue", "exchange", "key", "arguments"];

/** The two ends of the bindings that an exercise asks for, when it asks for nothing else. */
export interface Ends {
  source: string;
  queue: string;
}

/** The sections that are written, or undefined when none is filled in. */
export function readTopology(node: Node, ends?: Ends): Partial<Topology> | undefined {
  const isBare = ends && node.kind !== "map";
  const fields = isBare
    ? new Map([["bindings", node]])
    : fieldsOf(node, "bindings", ends ? ["bindings"] : TOPOLOGY_FIELDS);
  const readers: Record<string, (item: Node) => unknown> = {
    exchanges: readExchange,
    queues: readQueue,
    bindings: (item) => (ends ? readBindingBetween(item, ends) : readBinding(item)),
  };
  const isUnfilled = (list: Node): boolean => (ends ? list.kind === "blank" : isBlank(list));
  if ([...fields.values()].every(isUnfilled)) return undefined;
  return Object.fromEntries(
    [...fields].map(([field, list]) => [
      field,
      isUnfilled(list) ? [] : itemsOf(list).map((item) => readers[field]?.(item)),
    ]),
  );
}

function required(fields: Map<string, Node>, field: string, { line }: Node): string {
  const text = shortText(fields.get(field), field);
  if (text === undefined) throw new AnswerError(documentText.missing(field), line);
  if (/[\r\n]/.test(text)) throw new AnswerError(documentText.invalid(field, scenarioRule.lineBreak), line);
  return text;
}

function readExchange(node: Node): Exchange {
  const fields = fieldsOf(node, "exchanges", ["name", "type", "durable", "internal", "arguments"]);
  return {
    name: required(fields, "name", node),
    type: required(fields, "type", node),
    durable: flag(fields.get("durable"), "durable") ?? true,
    internal: flag(fields.get("internal"), "internal") ?? false,
    arguments: tableOf(fields.get("arguments"), "arguments"),
  };
}

function readQueue(node: Node): Queue {
  const fields =
    node.kind === "text" ? new Map([["name", node]]) : fieldsOf(node, "queues", ["name", "durable", "arguments"]);
  const name = required(fields, "name", node);
  if (name === "") throw new AnswerError(documentText.invalid("name", scenarioRule.emptyQueue), node.line);
  const durable = flag(fields.get("durable"), "durable") ?? true;
  return { name, durable, arguments: tableOf(fields.get("arguments"), "arguments") };
}

function readBinding(node: Node): Binding {
  const fields = fieldsOf(node, "bindings", BINDING_FIELDS);
  if (fields.has("queue") === fields.has("exchange")) {
    throw new AnswerError(documentText.invalid("bindings", scenarioRule.exactlyOne("queue", "exchange")), node.line);
  }
  const to = fields.has("queue") ? "queue" : "exchange";
  return {
    source: required(fields, "source", node),
    to,
    destination: required(fields, to, node),
    ...keyAndArguments(fields),
  };
}

/** A key, a table of arguments, or both as `{key, arguments}`. */
function readBindingBetween(node: Node, { source, queue }: Ends): Binding {
  const isLong = node.kind === "map" && node.entries.some(({ name }) => name === "key" || name === "arguments");
  const fields = isLong
    ? fieldsOf(node, "bindings", BINDING_FIELDS)
    : new Map([[node.kind === "map" ? "arguments" : "key", node]]);
  for (const [field, only] of Object.entries(isLong ? { source, queue, exchange: undefined } : {})) {
    const named = shortText(fields.get(field), field) ?? only;
    if (named !== only) throw new AnswerError(documentText.notAmong(field, named ?? "", [only ?? queue]), node.line);
  }
  return { source, to: "queue", destination: queue, ...keyAndArguments(fields) };
}

function keyAndArguments(fields: Map<string, Node>): Pick<Binding, "key" | "arguments"> {
  return { key: shortText(fields.get("key"), "key") ?? "", arguments: tableOf(fields.get("arguments"), "arguments") };
}

/** The answer that `readTopology` reads back as this topology. Defaults are left out, and so is an empty
 * section, unless it stands for emptying that of `before`. */
export function spellTopology({ exchanges, queues, bindings }: Topology, ends?: Ends, before?: Topology): string {
  const list = (field: string, items: Value[]): string =>
    `${field}:${items.length === 0 ? " []" : items.map((item) => `\n  - ${spellValue(item)}`).join("")}`;
  const rest = (part: { durable?: boolean; internal?: boolean; key?: string; arguments: Table }): Table => ({
    ...(part.durable === false && { durable: false }),
    ...(part.internal && { internal: true }),
    ...(part.key && { key: part.key }),
    ...(Object.keys(part.arguments).length > 0 && { arguments: part.arguments }),
  });
  const short = (binding: Binding): Value => ("arguments" in rest(binding) ? rest(binding) : binding.key);
  if (ends) return list("bindings", bindings.map(short));
  const sections = {
    exchanges: exchanges.map((each) => ({ name: each.name, type: each.type, ...rest(each) })),
    queues: queues.map((each) => ({ name: each.name, ...rest(each) })),
    bindings: bindings.map((each) => ({ source: each.source, [each.to]: each.destination, ...rest(each) })),
  };
  return Object.entries(sections)
    .filter(([field, items]) => items.length > 0 || before?.[field as keyof Topology].length)
    .map(([field, items]) => list(field, items))
    .join("\n");
}

/** Quoted wherever any YAML reader could take it for something else. */
export function spellValue(value: Value): string {
  if (typeof value === "string") {
    const isPlain = /^[A-Za-z$][\w$.-]*$/.test(value) && !/^(?:true|false|null|none|yes|no|on|off|y|n)$/i.test(value);
    return isPlain ? value : JSON.stringify(value).replace(/[“”]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
  }
  if (Array.isArray(value)) return `[${value.map(spellValue).join(", ")}]`;
  if (!isTable(value)) return String(value);
  const entries = Object.entries(value).map(([name, item]) => `${spellValue(name)}: ${spellValue(item)}`);
  return wholeFloat(value)?.toFixed(1) ?? `{${entries.join(", ")}}`;
}
