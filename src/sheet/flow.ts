import { documentText } from "../messages/documents.ts";
import type { Problem } from "../messages/errors.ts";
import { syntaxText } from "../messages/sheet.ts";
import type { Line } from "./lines.ts";
import { AnswerError, type Entry, MAX_DEPTH, type Node } from "./node.ts";

const SEPARATORS = ",，、;；";
const CLOSERS: Record<string, string> = {
  "[": "]】］",
  "【": "]】］",
  "［": "]】］",
  "(": ")）",
  "（": ")）",
  "{": "}",
};
const DOUBLE = /["“”]((?:[^"“”\\\n]|\\.)*)["“”]/y;
const SINGLE = /['‘’]((?:[^'‘’\n]|'')*)['‘’]/y;
const QUOTED: Record<string, RegExp> = {
  '"': DOUBLE,
  "“": DOUBLE,
  "”": DOUBLE,
  "'": SINGLE,
  "‘": SINGLE,
  "’": SINGLE,
  "`": /`([^`\n]*)`/y,
};
const PLAIN = /(?:[^\s,，、;；[\]【】［］()（）{}"“”'‘’`]+|[^\S\n]+(?=[^\s#]))+/y;
const PLAIN_NAME = /[^\n,，、;；[\]{}:：]+/y;
const COLON = /\s*[:：]/y;
/** Where an item may start, `#`, `#.error` and `#, a` are patterns. */
const HASH_PATTERN = /#(?:\.[^\s.]|[^\S\n]*(?:$|\n|[,，、\]】］}])|[^\S\n]+#\s)/y;

/** Reads `a, b`, `[a, b]`, `{a: b}` and `[('a', ...)]`, in either width of punctuation, over one line or several. */
export function parseFlow(head: string, line: number, more: readonly Line[] = []): Node {
  return new FlowReader(head, line, more).whole();
}

class FlowReader {
  private readonly source: string;
  private readonly firstLine: number;
  private readonly more: readonly Line[];
  private at = 0;
  private breaks = 0;

  constructor(head: string, line: number, more: readonly Line[]) {
    this.source = more.reduce((joined, { text }) => `${joined}\n${text}`, head);
    this.firstLine = line;
    this.more = more;
  }

  whole(): Node {
    const items: Node[] = [];
    this.sequence("", () => items.push(this.item(0)));
    if (items.length > 1) return { kind: "list", items, tuple: false, line: this.firstLine };
    return items[0] ?? { kind: "blank", line: this.firstLine };
  }

  private get line(): number {
    return this.breaks === 0 ? this.firstLine : (this.more[this.breaks - 1] as Line).number;
  }

  /** Reads items up to the bracket that closes `opener`, or without one to the end. */
  private sequence(opener: string, readItem: () => void): void {
    const opened = this.line;
    for (let separated = true; ; ) {
      const { breaks } = this;
      const next = this.peek(separated);
      if (next === undefined) {
        if (opener) throw new AnswerError(syntaxText.unclosed(opener), opened);
        return;
      }
      if (CLOSERS[opener]?.includes(next)) {
        this.at++;
        return;
      }
      if (SEPARATORS.includes(next)) {
        this.at++;
        separated = true;
      } else {
        if (!separated && breaks === this.breaks) throw this.error(syntaxText.unexpected(next));
        readItem();
        separated = false;
      }
    }
  }

  /** The next character after any space and comments. */
  private peek(itemMayStart: boolean): string | undefined {
    for (;;) {
      const next = this.source[this.at];
      if (next === "\n") {
        this.breaks++;
        itemMayStart = true;
      } else if (next === "#") {
        HASH_PATTERN.lastIndex = this.at;
        if (itemMayStart && HASH_PATTERN.test(this.source)) return next;
        const end = this.source.indexOf("\n", this.at);
        this.at = (end < 0 ? this.source.length : end) - 1;
      } else if (next === undefined || (next > " " && next <= "~") || next.trim() !== "") return next;
      this.at++;
    }
  }

  private item(depth: number): Node {
    if (depth > MAX_DEPTH) throw this.error(documentText.tooDeep(MAX_DEPTH));
    const { line } = this;
    const first = this.source[this.at] as string;
    if (!CLOSERS[first]) return { kind: "text", quoted: first in QUOTED, text: this.text(PLAIN), line };
    this.at++;
    if (first === "{") {
      const entries: Entry[] = [];
      this.sequence(first, () => entries.push(this.entry(depth)));
      return { kind: "map", entries, line };
    }
    const items: Node[] = [];
    this.sequence(first, () => items.push(this.item(depth + 1)));
    return { kind: "list", items, tuple: "(（".includes(first), line };
  }

  private entry(depth: number): Entry {
    const { line } = this;
    const name = this.text(PLAIN_NAME);
    if (!this.take(COLON)) throw this.error(syntaxText.noColon(name));
    const next = this.peek(true);
    const isEmpty = next === undefined || next === "}" || SEPARATORS.includes(next);
    return { name, line, value: isEmpty ? { kind: "blank", line } : this.item(depth + 1) };
  }

  private text(plain: RegExp): string {
    const first = this.source[this.at] as string;
    const quoted = QUOTED[first];
    const match = this.take(quoted ?? plain);
    if (!match) throw this.error(quoted ? syntaxText.unclosed(first) : syntaxText.unexpected(first));
    const inner = match[1];
    if (inner === undefined) return match[0].trimEnd();
    if (quoted !== DOUBLE) return inner.replaceAll("''", "'");
    try {
      return inner.includes("\\") ? JSON.parse(`"${inner}"`) : inner;
    } catch {
      throw this.error(syntaxText.unexpected("\\"));
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private error(problem: Problem): AnswerError {
    return new AnswerError(problem, this.line);
  }
}
