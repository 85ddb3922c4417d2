import { type Binding, DEFAULT_EXCHANGE, type Exchange, isBuiltIn, type Queue } from "../engine/topology.ts";
import { APPLY_TO, type Policy } from "./policies.ts";
import type { Row } from "./rows.ts";
import type { Statement } from "./vhost.ts";

type Lists = "exchanges" | "queues" | "policies";

const QUEUE_TYPES = ["classic", "quorum", "stream"];

/** Gathers rows in the management API's shape into one statement for each vhost. */
export class Statements {
  private readonly byName = new Map<string | undefined, Statement>();
  private readonly rows = new Map<object, Row>();
  private readonly lists: readonly Lists[];

  /** `lists` are those that the source gives in full, even for a vhost where it has no such row. */
  constructor(lists: readonly Lists[]) {
    this.lists = lists;
  }

  get all(): Statement[] {
    return [...this.byName.values()];
  }

  vhost(name: string | undefined): Statement {
    let statement = this.byName.get(name);
    if (!statement) {
      const lineOf = (item: object): number | undefined => this.rows.get(item)?.line;
      statement = { name, bindings: [], queueNames: [], exchangeTypes: new Map(), autoDeleted: new Set(), lineOf };
      for (const list of this.lists) statement[list] = [];
      this.byName.set(name, statement);
    }
    return statement;
  }

  addExchange(vhost: Statement, row: Row): void {
    const exchange: Exchange = {
      name: row.short("name"),
      type: row.short("type"),
      durable: row.flag("durable", true),
      internal: row.flag("internal", false),
      arguments: row.table("arguments"),
    };
    vhost.exchanges ??= [];
    if (!isBuiltIn(exchange.name)) vhost.exchanges.push(this.resource(vhost, exchange, row));
  }

  addQueue(vhost: Statement, row: Row, defaultType: string = "classic"): void {
    const written = row.table("arguments");
    const told = row.text("type", defaultType);
    const type = QUEUE_TYPES.find((each) => told.includes(each)) ?? "classic";
    // Some releases export a type that was never set as the word `undefined`.
    const isTyped = (written["x-queue-type"] ?? "undefined") !== "undefined";
    const { "x-queue-type": _unset, ...others } = written;
    const typed = isTyped ? written : type === "classic" ? others : { ...others, "x-queue-type": type };
    const queue: Queue = { name: row.short("name"), durable: row.flag("durable", true), arguments: typed };
    vhost.queues ??= [];
    vhost.queues.push(this.resource(vhost, queue, row));
  }

  addBinding(vhost: Statement, row: Row): void {
    row.refuseLookalike("routing_key", /key$/i);
    const binding: Binding = {
      source: row.short("source"),
      to: row.oneOf("destination_type", ["queue", "exchange"], "queue"),
      destination: row.short("destination"),
      key: row.short("routing_key", ""),
      arguments: row.table("arguments"),
    };
    const { source, to, destination, key } = binding;
    // The management API lists the default exchange's own binding to every queue.
    if (source === DEFAULT_EXCHANGE && to === "queue" && key === destination) vhost.queueNames?.push(destination);
    else vhost.bindings.push(binding);
    this.rows.set(binding, row);
  }

  addPolicy(vhost: Statement, name: string, row: Row, operator: boolean): void {
    const policy: Policy = {
      name,
      operator,
      pattern: row.text("pattern"),
      applyTo: row.oneOf("apply-to", Object.keys(APPLY_TO), "all"),
      priority: row.number("priority", 0),
      definition: row.table("definition"),
    };
    vhost.policies ??= [];
    // As on import, a later policy replaces an earlier one of its name.
    const earlier = vhost.policies.findIndex((each) => each.name === name && each.operator === operator);
    vhost.policies[earlier < 0 ? vhost.policies.length : earlier] = policy;
    this.rows.set(policy, row);
  }

  private resource<T extends object>(vhost: Statement, resource: T, row: Row): T {
    if (row.flag("auto_delete", false)) vhost.autoDeleted?.add(resource);
    this.rows.set(resource, row);
    return resource;
  }
}
