import type { BindingTable } from "../course/lab-bindings.ts";
import { labText } from "../messages/lab.ts";
import { repr } from "../messages/python.ts";
import type { Lang } from "../messages/text.ts";
import { colour, printable } from "./terminal.ts";

const HEADER = ["source_name", "source_kind", "destination_name", "destination_kind", "routing_key", "arguments"];

/** The columns, tabs and spelling of `rabbitmqctl list_bindings`. */
export function bindingTableLines({ fromBroker, rows }: BindingTable, lang: Lang): string[] {
  const cells = rows.map((row) => [row.source, "exchange", row.destination, row.to, row.key, term(row.arguments)]);
  return [
    "",
    colour.bold((fromBroker ? labText.bindings : labText.simulatedBindings)[lang]),
    ...[HEADER, ...cells].map((row) => row.map(printable).join("\t")),
  ];
}

/** A value as Erlang prints it. RabbitMQ keeps a binding's arguments sorted. */
function term(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(term).join(",")}]`;
  if ("!" in value) return repr(value);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `[${entries.map(([name, item]) => `{${term(name)},${term(item)}}`).join(",")}]`;
}
