import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { isTable, type Table, type Value } from "../engine/values.ts";
import { inputText } from "../messages/contract-input.ts";
import { documentText } from "../messages/documents.ts";
import { InputError, type Place, type Problem } from "../messages/errors.ts";

const MAX_DEPTH = 32;

/** One row of a table, with its fields checked as they are read. A schema library is too slow for 100,000 of them. */
export class Row {
  private readonly fields: Table;
  private readonly place: () => Place;

  constructor(fields: unknown, section: string, place: () => Place) {
    this.place = place;
    if (!isTable(fields)) throw this.error(documentText.wrongType(section, "object"));
    this.fields = fields;
  }

  has(field: string): boolean {
    return (this.fields[field] ?? undefined) !== undefined;
  }

  text(field: string, byDefault?: string): string {
    const value = this.fields[field] ?? byDefault;
    if (value === undefined) throw this.error(documentText.missing(field));
    if (typeof value !== "string") throw this.error(inputText.notText(field));
    return value;
  }

  /** A name or a key. */
  short(field: string, byDefault?: string): string {
    const value = this.text(field, byDefault);
    const tooLong = value.length * 3 > MAX_NAME_BYTES && Buffer.byteLength(value) > MAX_NAME_BYTES;
    if (tooLong) throw this.error(inputText.tooLong(field, MAX_NAME_BYTES));
    return value;
  }

  oneOf<T extends string>(field: string, allowed: readonly T[], byDefault: T): T {
    const value = this.text(field, byDefault) as T;
    if (!allowed.includes(value)) throw this.error(documentText.notAmong(field, value, [...allowed]));
    return value;
  }

  /** A flag that an import left out comes back from RabbitMQ 3.13 as the word `undefined`. */
  flag(field: string, byDefault: boolean): boolean {
    const value = this.fields[field] ?? byDefault;
    if (value === "undefined") return byDefault;
    if (value === true || value === "true") return true;
    if (value === false || value === "false") return false;
    throw this.error(documentText.wrongType(field, "boolean"));
  }

  number(field: string, byDefault: number): number {
    const value = this.fields[field] ?? byDefault;
    if (typeof value !== "number") throw this.error(documentText.wrongType(field, "number"));
    return value;
  }

  /** Older brokers write an empty table as `[]`. */
  table(field: string): Table {
    const value = this.fields[field] ?? {};
    if (Array.isArray(value) && value.length === 0) return {};
    if (!isTable(value)) throw this.error(documentText.wrongType(field, "object"));
    if (nestsDeeper(value, MAX_DEPTH)) throw this.error(documentText.tooDeep(MAX_DEPTH));
    return value;
  }

  inner(field: string): Row {
    return new Row(this.table(field), field, this.place);
  }

  /** A misspelt optional field would silently become its default. */
  refuseLookalike(field: string, lookalike: RegExp): void {
    const found = this.has(field) ? undefined : Object.keys(this.fields).find((name) => lookalike.test(name));
    if (found !== undefined && found !== field) throw this.error(documentText.unknownField(found, [field]));
  }

  get line(): number | undefined {
    return this.place().line;
  }

  error(problem: Problem): InputError {
    return new InputError(problem, this.place());
  }
}

function nestsDeeper(value: Value, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeper(item, levels - 1));
}
