import type { Problem } from "../messages/errors.ts";

/** A piece of an answer. Text stays as it was typed: only the reader that wants a number makes it one. */
export type Node = { line: number } & (
  | { kind: "blank" }
  | { kind: "text"; text: string; quoted: boolean }
  | { kind: "list"; items: Node[]; tuple: boolean }
  | { kind: "map"; entries: Entry[] }
);

export interface Entry {
  name: string;
  line: number;
  value: Node;
}

export const MAX_DEPTH = 32;

/** One answer cannot be read. The others still can. */
export class AnswerError extends Error {
  readonly problem: Problem;
  readonly line: number;

  constructor(problem: Problem, line: number) {
    super(problem.cause.en);
    this.problem = problem;
    this.line = line;
  }
}

/** A lone `#` is a pattern where a binding is expected, and an empty comment anywhere else. */
export function isBlank(node: Node): boolean {
  return node.kind === "blank" || (node.kind === "text" && !node.quoted && node.text === "#");
}

/** One item needs no brackets. */
export function itemsOf(node: Node): Node[] {
  if (node.kind === "list") return node.items.filter(({ kind }) => kind !== "blank");
  return node.kind === "blank" ? [] : [node];
}

/** The node on one line. Two nodes say the same when they are spelt the same. */
export function spell(node: Node): string {
  switch (node.kind) {
    case "blank":
      return "";
    case "text":
      return node.quoted ? JSON.stringify(node.text) : node.text;
    case "list":
      return node.tuple ? `(${node.items.map(spell).join(", ")})` : `[${node.items.map(spell).join(", ")}]`;
    case "map":
      return `{${node.entries.map(({ name, value }) => `${JSON.stringify(name)}: ${spell(value)}`).join(", ")}}`;
  }
}

/** The entries of a mapping whose name stands earlier in it too. */
export function repeatedNames(node: Node): Entry[] {
  const seen = new Set<string>();
  return node.kind === "map" ? node.entries.filter(({ name }) => seen.has(name) || !seen.add(name)) : [];
}
