import type { Table } from "../engine/values.ts";
import type { Lang } from "../messages/text.ts";
import { firstOfEach } from "./lists.ts";
import { jsonCell, textCell } from "./markdown-cells.ts";
import { TABLE_SIGNATURE, TABLE_VERSION } from "./markdown-read.ts";
import type { Vhost } from "./vhost.ts";

const HEADERS = {
  bindings: {
    zh: "交换机 | 类型 | 绑定键 | 目标 | 目标类型 | 参数",
    en: "exchange | type | key | destination | destination type | arguments",
  },
  exchanges: {
    zh: "交换机 | 类型 | 持久化 | 自动删除 | 内部 | 参数",
    en: "exchange | type | durable | auto-delete | internal | arguments",
  },
  queues: { zh: "队列 | 持久化 | 自动删除 | 参数", en: "queue | durable | auto-delete | arguments" },
  policies: {
    zh: "策略 | pattern | 应用于 | 优先级 | 运维策略 | 定义",
    en: "policy | pattern | apply to | priority | operator | definition",
  },
};

/** Rows are sorted, so that the same topology gives the same file and Git shows only what changed. */
export function markdownOf(vhosts: Vhost[], lang: Lang): string[] {
  const sections = vhosts.flatMap((vhost) => [
    ...(vhost.name === undefined ? [] : ["", `## vhost ${textCell(vhost.name)}`]),
    ...Object.entries(rowsOf(vhost)).flatMap(([kind, rows]) => {
      if (!rows) return [];
      const header = HEADERS[kind as keyof typeof HEADERS][lang];
      const body = rows.map((cells) => cells.join(" | ")).sort();
      return ["", ...[header, header.split("|").fill("---").join(" | "), ...body].map((row) => `| ${row} |`)];
    }),
  ]);
  return [`${TABLE_SIGNATURE} ${TABLE_VERSION} -->`, ...sections];
}

function rowsOf({ stated, topology, guessed }: Vhost): Record<keyof typeof HEADERS, unknown[][] | undefined> {
  const types = new Map(topology.exchanges.map(({ name, type }) => [name, guessed.has(name) ? "" : type]));
  const tableCell = (table: Table): string => (Object.keys(table).length > 0 ? jsonCell(table) : "");
  const autoDelete = (resource: object): boolean => stated.autoDeleted?.has(resource) ?? false;
  const once = <T extends { name: string }>(list: T[] | undefined): T[] | undefined =>
    list && firstOfEach(list, ({ name }) => name);
  return {
    bindings: topology.bindings.map(({ source, key, destination, to, arguments: table }) => {
      const type = types.get(source) ?? "";
      const typeCell = /^(direct|topic|fanout|headers|x-[a-z-]+)$/.test(type) ? type : "";
      return [textCell(source), typeCell, textCell(key), textCell(destination), to, tableCell(table)];
    }),
    exchanges: once(stated.exchanges)?.map((exchange) => [
      textCell(exchange.name),
      textCell(exchange.type),
      exchange.durable,
      autoDelete(exchange),
      exchange.internal,
      tableCell(exchange.arguments),
    ]),
    queues: once(stated.queues)?.map((queue) => [
      textCell(queue.name),
      queue.durable,
      autoDelete(queue),
      tableCell(queue.arguments),
    ]),
    policies: stated.policies?.map(({ name, pattern, applyTo, priority, operator, definition }) => [
      textCell(name),
      textCell(pattern),
      applyTo,
      priority,
      operator,
      tableCell(definition),
    ]),
  };
}
