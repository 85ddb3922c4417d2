import { EXCHANGE_TYPES } from "../engine/topology.ts";
import { inputText } from "../messages/contract-input.ts";
import { documentText } from "../messages/documents.ts";
import { InputError, type Place } from "../messages/errors.ts";
import { tableOf, valuesOf } from "./markdown-cells.ts";
import { type MarkdownTable, tablesIn } from "./markdown-tables.ts";
import { Row } from "./rows.ts";
import { Statements } from "./statements.ts";
import type { Statement } from "./vhost.ts";

export const TABLE_VERSION = 1;
export const TABLE_SIGNATURE = "<!-- keel binding table, version";

/** Each column's titles, in lower case and without spaces or punctuation. Other columns are for people. */
const TITLES = {
  vhost: /^(vhost|virtualhost|虚拟主机)$/,
  exchange: /^((source)?exchange(name)?|source|from|源?交换[机器](名称?)?|来?源)$/,
  type: /^((exchange|source)?type|(交换[机器])?类型)$/,
  key: /^((routing|binding|绑定|路由)?(keys?|键)|pattern)$/,
  destination: /^((destination|target)?queue(name|s)?|destination|target|to|(目标)?队列(名称?)?|目标|目的地)$/,
  kind: /^((destination|target)(type|kind)|目标类型)$/,
  arguments: /^((binding)?(arguments|args)|headers|(绑定)?参数)$/,
  durable: /^(durable|持久化?)$/,
  auto_delete: /^(autodelete|自动删除)$/,
  internal: /^(internal|内部)$/,
  policy: /^(policy|策略)$/,
  applyTo: /^(applyto|应用于)$/,
  priority: /^(priority|优先级)$/,
  definition: /^(definition|定义)$/,
  operator: /^(operator|运维策略)$/,
};
type Column = keyof typeof TITLES;
type Cells = Partial<Record<Column, string>>;

const WORDS = new Map(
  Object.entries({ yes: "true", 是: "true", no: "false", 否: "false", 队列: "queue", 交换机: "exchange" }),
);

export function readMarkdown(text: string, file: string): Statement[] {
  const version = Number(new RegExp(`${TABLE_SIGNATURE} (\\d+)`).exec(text)?.[1] ?? TABLE_VERSION);
  if (version > TABLE_VERSION) throw new InputError(inputText.newerVersion(version), { file });
  const statements = new Statements([]);
  for (const table of tablesIn(text, file)) readTable(table, statements, file);
  if (statements.all.length === 0) throw new InputError(inputText.noTable, { file });
  return statements.all;
}

function readTable(table: MarkdownTable, statements: Statements, file: string): void {
  const columns = table.header.map(columnOf);
  const kind = kindOf(columns, { file, line: table.line });
  if (!kind) return;
  const vhostNamed = (name: string | undefined): Statement => {
    const vhost = statements.vhost(name);
    if (kind !== "bindings" && kind !== "types") vhost[kind] ??= [];
    return vhost;
  };
  if (!columns.includes("vhost") || table.rows.length === 0) vhostNamed(table.vhost);
  // A blank vhost or exchange repeats the one above, as a merged cell would.
  let above: Cells = {};
  for (const { cells: written, line } of table.rows) {
    const place = { file, line };
    if (written.slice(columns.length).some(Boolean)) throw new InputError(inputText.extraCells(columns.length), place);
    const cells: Cells = {};
    for (const [index, column] of columns.entries()) if (column) cells[column] = written[index] ?? "";
    if (cells.vhost === "") cells.vhost = above.vhost;
    if (cells.exchange === "" && kind === "bindings") cells.exchange = above.exchange;
    above = cells;
    readRow(kind, cells, vhostNamed(valuesOf(cells.vhost ?? "")[0] ?? table.vhost), statements, place);
  }
}

function columnOf(title: string): Column | undefined {
  const candidates = [title, ...title.split(/[(（/]/)].map((part) => part.toLowerCase().replace(/[^\p{L}]/gu, ""));
  const columns = Object.keys(TITLES) as Column[];
  return candidates.map((name) => columns.find((column) => TITLES[column].test(name))).find(Boolean);
}

type Kind = "bindings" | "exchanges" | "types" | "queues" | "policies";

function kindOf(columns: (Column | undefined)[], place: Place): Kind | undefined {
  const has = (column: Column): boolean => columns.includes(column);
  if (has("policy") && has("key") && has("definition")) return "policies";
  const needed = ["exchange", "key", "destination"] as const;
  if (needed.filter(has).length >= 2) {
    const missing = needed.find((column) => !has(column));
    if (missing) throw new InputError(inputText.missingColumn(missing), place);
    const twice = columns.find((column, index) => column && columns.indexOf(column) < index);
    if (twice) throw new InputError(inputText.columnTwice(twice), place);
    return "bindings";
  }
  if (has("exchange") && has("type")) return has("arguments") ? "exchanges" : "types";
  return has("destination") && has("arguments") ? "queues" : undefined;
}

function readRow(kind: Kind, cells: Cells, vhost: Statement, statements: Statements, place: Place): void {
  const values = (column: Column): string[] => valuesOf(cells[column] ?? "");
  const word = (column: Column): string | undefined => {
    const typed = values(column)[0]?.toLowerCase();
    return WORDS.get(typed ?? "") ?? typed;
  };
  const needed = (column: Column): string[] => {
    const found = values(column);
    if (found.length === 0) throw new InputError(documentText.missing(column), place);
    return found;
  };
  const table = tableOf(cells[kind === "policies" ? "definition" : "arguments"] ?? "");
  if (table === undefined) throw new InputError(inputText.badArguments, place);
  const row = (fields: object): Row => new Row({ arguments: table, ...fields }, kind, () => place);
  if (kind === "policies") {
    const priority = word("priority") ?? "0";
    const policy = row({
      pattern: values("key").join(","),
      definition: table,
      "apply-to": word("applyTo"),
      priority: /^-?\d+$/.test(priority) ? Number(priority) : priority,
      operator: word("operator"),
    });
    statements.addPolicy(vhost, needed("policy").join(","), policy, policy.flag("operator", false));
    return;
  }
  const type = word("type");
  if (kind === "exchanges" || kind === "queues") {
    const flags = { type, durable: word("durable"), auto_delete: word("auto_delete"), internal: word("internal") };
    const add = kind === "queues" ? "addQueue" : "addExchange";
    for (const name of needed(kind === "queues" ? "destination" : "exchange")) {
      statements[add](vhost, row({ name, ...flags }));
    }
    return;
  }
  const sources = needed("exchange");
  if (type !== undefined) for (const source of sources) noteType(vhost, source, type, place);
  if (kind === "types") return;
  const [keys, destinations] = [values("key"), needed("destination")];
  if ([sources, keys, destinations].filter(({ length }) => length > 1).length > 1) {
    throw new InputError(inputText.severalLists, place);
  }
  const destination_type = word("kind");
  for (const source of sources) {
    for (const routing_key of keys.length > 0 ? keys : [""]) {
      for (const destination of destinations) {
        statements.addBinding(vhost, row({ source, routing_key, destination, destination_type }));
      }
    }
  }
}

function noteType({ exchangeTypes }: Statement, exchange: string, type: string, place: Place): void {
  if (!EXCHANGE_TYPES.includes(type) && !type.startsWith("x-")) {
    throw new InputError(documentText.notAmong("type", type, [...EXCHANGE_TYPES]), place);
  }
  const earlier = exchangeTypes?.get(exchange) ?? type;
  if (earlier !== type) throw new InputError(inputText.twoTypes(exchange, earlier, type), place);
  exchangeTypes?.set(exchange, type);
}
