import type { Table } from "../engine/values.ts";
import { QUOTED, readTypedTable, unquote } from "../explain/typed-table.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";

export const MAX_LINE_LENGTH = 2000;

const TOKEN = new RegExp(String.raw`\{.*\}|(?:${QUOTED}|\[[^\]]*\]|\S)+`, "g");
const TABLE_ENTRY = new RegExp(`^(?:${QUOTED}|[^=＝"'“‘]+)[=＝]|^\\{`);
const MS_IN: Record<string, number> = {
  ms: 1,
  毫秒: 1,
  s: 1e3,
  秒: 1e3,
  m: 6e4,
  min: 6e4,
  分钟: 6e4,
  h: 36e5,
  小时: 36e5,
};

/** What a command takes after its name. */
export interface Grammar {
  /** The fewest and the most plain words. */
  words: [number, number];
  /** Whether `name=value` makes an AMQP table. Elsewhere it is another way to write an option. */
  table?: boolean;
  switches?: string[];
  options?: string[];
}

export interface Line {
  words: string[];
  table: Table;
  options: Map<string, string>;
}

/** Split at spaces, with quotes kept. */
export function tokensOf(typed: string): string[] {
  return typed.match(TOKEN) ?? [];
}

/** How to type a name so that it is read as one plain word. */
export function asTyped(name: string): string {
  return /^(?!--)[^\s=＝"'“‘[{]+$/.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;
}

export function readLine(tokens: readonly string[], { table, switches = [], options = [] }: Grammar): Line {
  const line: Line = { words: [], table: {}, options: new Map() };
  const rest = [...tokens];
  for (let token = rest.shift(); token !== undefined; token = rest.shift()) {
    const isOption = token.startsWith("--");
    if (!isOption && !TABLE_ENTRY.test(token)) line.words.push(unquote(token));
    else if (!isOption && table) line.table = { ...line.table, ...readTypedTable(token) };
    else {
      const [, spelling = "", given] = /^-*([^=＝]*)(?:.(.*))?$/s.exec(token) ?? [];
      const name = spelling.toLowerCase().replaceAll("_", "-");
      const known = [...switches, ...options];
      if (!known.includes(name)) throw new InputError(playProblem.unknownOption(spelling, known));
      const value = given ?? (switches.includes(name) ? "true" : rest.shift());
      if (value === undefined) throw new InputError(playProblem.noValue(name));
      line.options.set(name, unquote(value));
    }
  }
  return line;
}

export function switchIn({ options }: Line, name: string, byDefault: boolean = false): boolean {
  const value = options.get(name)?.toLowerCase() ?? String(byDefault);
  if (value !== "true" && value !== "false") throw new InputError(playProblem.notASwitch(name));
  return value === "true";
}

export function numberIn({ options }: Line, name: string): number | undefined {
  const value = options.get(name);
  if (value !== undefined && !/^\d+$/.test(value)) throw new InputError(playProblem.notANumber(name));
  return value === undefined ? undefined : Number(value);
}

/** A bare number is in milliseconds, as everywhere in RabbitMQ. */
export function readDuration(typed: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*(.*)$/.exec(typed.toLowerCase()) ?? [];
  const ms = Number(amount) * Number(MS_IN[unit || "ms"]);
  if (Number.isNaN(ms)) throw new InputError(playProblem.notADuration(typed));
  return Math.round(ms);
}

export function spellDuration(ms: number): string {
  return ms % 1000 === 0 || ms > 1000 ? `${ms / 1000}s` : `${ms}ms`;
}
