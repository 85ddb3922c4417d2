import type { Table } from "../engine/values.ts";
import { inputText } from "../messages/contract-input.ts";
import { documentText } from "../messages/documents.ts";
import { InputError, type Place } from "../messages/errors.ts";
import { Row } from "./rows.ts";
import { Statements } from "./statements.ts";
import type { Statement } from "./vhost.ts";

export const SECTIONS: readonly string[] = ["vhosts", "exchanges", "queues", "bindings", "policies", "parameters"];

export const MAX_POLICIES = 10_000;

/** The place of a row in a section, worked out only when it is wanted. */
export type Locate = (section: string, index: number) => Place;

/** RabbitMQ's definitions, of a whole broker or of one vhost. */
export function readDefinitions(document: Table, locate: Locate): Statement[] {
  const rows = (section: string): Row[] => rowsOf(document[section] ?? [], section, locate);
  const top = new Row(document, "", () => locate("", -1));
  const statements = new Statements(["exchanges", "queues", "policies"]);
  const defaultTypes = new Map(rows("vhosts").map((row) => [row.short("name"), defaultQueueType(row)]));
  for (const name of defaultTypes.keys()) statements.vhost(name);
  const onlyVhost = defaultTypes.size === 1 ? [...defaultTypes.keys()][0] : undefined;
  const usual = top.has("original_vhost_name") ? top.short("original_vhost_name") : onlyVhost;
  const vhostOf = (row: Row): Statement => statements.vhost(row.has("vhost") ? row.short("vhost") : usual);

  for (const row of rows("exchanges")) statements.addExchange(vhostOf(row), row);
  const usualType = defaultQueueType(top);
  for (const row of rows("queues").filter((each) => !isOfOneConnection(each.text("name")))) {
    const vhost = vhostOf(row);
    statements.addQueue(vhost, row, defaultTypes.get(vhost.name ?? "") ?? usualType);
  }
  for (const row of rows("bindings").filter((each) => !isOfOneConnection(each.text("destination"))))
    statements.addBinding(vhostOf(row), row);
  const policies = rows("policies");
  const operators = rows("parameters").filter((row) => row.text("component", "") === "operator_policy");
  if (policies.length + operators.length > MAX_POLICIES) throw top.error(inputText.tooManyPolicies(MAX_POLICIES));
  for (const row of policies) statements.addPolicy(vhostOf(row), row.text("name"), row, false);
  for (const row of operators) statements.addPolicy(vhostOf(row), row.text("name"), row.inner("value"), true);

  const { all } = statements;
  if (all.length > 1 && all.some(({ name }) => name === undefined)) {
    const unplaced = SECTIONS.slice(1).flatMap(rows);
    throw (unplaced.find((row) => !row.has("vhost")) ?? top).error(documentText.missing("vhost"));
  }
  return all.length > 0 ? all : [statements.vhost(usual)];
}

/** What `GET /api/bindings` answers. */
export function readSnapshot(list: unknown[], locate: Locate): Statement[] {
  const statements = new Statements([]);
  for (const row of rowsOf(list, "", locate)) {
    const vhost = statements.vhost(row.has("vhost") ? row.short("vhost") : undefined);
    if (!isOfOneConnection(row.text("destination"))) statements.addBinding(vhost, row);
  }
  return list.length > 0 ? statements.all : [statements.vhost(undefined)];
}

/** A queue that the server named comes and goes with a client, and is no part of a contract. */
function isOfOneConnection(queue: string): boolean {
  return queue.startsWith("amq.gen-");
}

function rowsOf(list: unknown, section: string, locate: Locate): Row[] {
  if (!Array.isArray(list)) throw new InputError(documentText.wrongType(section, "array"), locate(section, 0));
  return list.map((fields, index) => new Row(fields, section || "bindings", () => locate(section, index)));
}

function defaultQueueType(vhost: Row): string | undefined {
  return [vhost, vhost.inner("metadata")].find((row) => row.has("default_queue_type"))?.text("default_queue_type");
}
