import { Script } from "node:vm";

const POSIX_CLASSES: Record<string, string> = {
  alpha: "A-Za-z",
  alnum: "A-Za-z0-9",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  space: "\\t-\\r ",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};

const ANCHORS: Record<string, string> = { "\\A": "^", "\\z": "$", "\\Z": "$", "(?P<": "(?<" };

/** The pieces that PCRE and JavaScript may read differently. */
const PIECE = /\\Q.*?(?:\\E|$)|\\x[\da-fA-F]{2}|\\.|\[:\^?\w+:\]|\[\^?\]|\(\?P</gs;

const FILTER = new Script("filter()");

/** The names that a policy's pattern matches, or why that cannot be told. */
export function namesMatching(pattern: string, names: readonly string[]): boolean[] | "unsupported" | "too-slow" {
  const expression = compile(pattern);
  if (!expression) return "unsupported";
  const filter = (): boolean[] => names.map((name) => expression.test(name));
  try {
    // Lookaheads need a backtracking engine, and only a watchdog can stop one.
    return FILTER.runInNewContext({ filter }, { timeout: 1000 + Math.ceil(names.length / 20) });
  } catch {
    return "too-slow";
  }
}

/** RabbitMQ matches bytes, so `.` is a third of a Chinese character. Names are given in this form. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function compile(pattern: string): RegExp | undefined {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(asBytes(pattern.slice(prefix.length)).replace(PIECE, translate), flags);
  } catch {
    return undefined;
  }
}

function translate(piece: string): string {
  if (piece.startsWith("\\Q")) return piece.replace(/^\\Q|\\E$/g, "").replace(/\W/g, "\\$&");
  if (/^\[\^?\]$/.test(piece)) return piece.replace("]", "\\]");
  if (/^\\(?:[^A-Za-z]|[bBdDsSwWfnrt]|x..)$/s.test(piece)) return piece;
  const translated = ANCHORS[piece] ?? POSIX_CLASSES[piece.slice(2, -2)];
  if (typeof translated !== "string") throw new SyntaxError(piece);
  return translated;
}
