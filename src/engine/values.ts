/** A header or argument value. A whole floating-point number is spelled as `float(1)` gives it. */
export type Value = string | number | boolean | null | Value[] | Table;
export type Table = { [name: string]: Value };

/** JavaScript cannot tell 1.0 from 1, but RabbitMQ does. This is amqplib's notation for it. */
export function float(value: number): Value {
  return Number.isInteger(value) ? { "!": "double", value } : value;
}

export function wholeFloat(value: Value): number | undefined {
  return isTable(value) && value["!"] === "double" ? Number(value.value) : undefined;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Own entries only: a header may be called `constructor`. */
export function lookUp(table: Table, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Arrays and tables compare whole and in order; at the top level an empty one of either is the same. */
export function sameValue(a: Value, b: Value): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && spell(a) === spell(b));
}

function spell(value: Value): string {
  const json = JSON.stringify(value);
  return json === "{}" ? "[]" : json;
}

/** Equal for tables that differ only in the order of their top-level entries. */
export function tableIdentity(table: Table): string {
  const entries = Object.entries(table);
  return entries.length === 0 ? "" : JSON.stringify(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
