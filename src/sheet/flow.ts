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
const PLAIN_NAME = /[^\n,，、;；[\]{}:：=]+/y;
const COLON = /\s*[:：]/y;
// Questions print messages as `'a' 'b'` or `('', 'a') ('', 'b')` and tables as `a='b' c=1`, and students copy that.
const EQUALS = /\s*=/y;
const WORD = /[^\s,，、;；[\]{}]+/y;
const NEIGHBOURS = /(?<=["”'’)）][^\S\n]+)["“'‘(（]/y;
/** Where an item may start, `#`, `#.error` and `#, a` are patterns. */
const HASH_PATTERN = /#(?:\.[^\s.]|[^\S\n]*(?:$|\n|[,，、\]】］}])|[^\S\n]+#\s)/y;

/** Reads `a, b`, `[a, b]`, `{a: b}` and `[('a', ...)]`, in either width of punctuation, over one line or several. */
export function parseFlow(head: string, line: number, more: readonly Line[] = []): Node {
  return new FlowReader(head, line, more).whole();
}

/** Reads `a: b, c: d` or `a=b c=d` as if it stood in braces. */
export function parsePairs(head: string, line: number, more: readonly Line[]): Node {
  return new FlowReader(head, line, more).table("", 0);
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
    this.sequence("", () => this.addItem(items, 0));
    if (items.length > 1) return { kind: "list", items, tuple: false, line: this.firstLine };
    return items[0] ?? { kind: "blank", line: this.firstLine };
  }

  table(opener: string, depth: number): Node {
    const { line } = this;
    const entries: Entry[] = [];
    this.sequence(opener, () => this.addEntry(entries, depth));
    return { kind: "map", entries, line };
  }

  private get line(): number {
    return this.breaks === 0 ? this.firstLine : (this.more[this.breaks - 1] as Line).number;
  }

  /** Reads items up to the bracket that closes `opener`, or without one to the end. `readItem` says whether the next
   * may follow without a separator. */
  private sequence(opener: string, readItem: () => boolean): void {
    const opened = this.line;
    for (let separated = true, isDelimited = false; ; ) {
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
        NEIGHBOURS.lastIndex = this.at;
        const mayStart = separated || isDelimited || breaks !== this.breaks || NEIGHBOURS.test(this.source);
        if (!mayStart) throw this.error(syntaxText.unexpected(next));
        isDelimited = readItem();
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

  private item(depth: number, plain: RegExp = PLAIN): Node {
    if (depth > MAX_DEPTH) throw this.error(documentText.tooDeep(MAX_DEPTH));
    const { line } = this;
    const first = this.source[this.at] as string;
    if (!CLOSERS[first]) return { kind: "text", quoted: first in QUOTED, text: this.text(plain), line };
    this.at++;
    if (first === "{") return this.table(first, depth);
    const items: Node[] = [];
    this.sequence(first, () => this.addItem(items, depth + 1));
    return { kind: "list", items, tuple: "(（".includes(first), line };
  }

  private addItem(items: Node[], depth: number): boolean {
    items.push(this.item(depth));
    return false;
  }

  private addEntry(entries: Entry[], depth: number): boolean {
    const { line } = this;
    const name = this.text(PLAIN_NAME);
    const isAssigned = this.take(EQUALS) !== null;
    if (!isAssigned && !this.take(COLON)) throw this.error(syntaxText.noColon(name));
    const next = this.peek(true);
    const isEmpty = next === undefined || next === "}" || SEPARATORS.includes(next);
    const value: Node = isEmpty ? { kind: "blank", line } : this.item(depth + 1, isAssigned ? WORD : PLAIN);
    entries.push({ name, line, value });
    return isAssigned;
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
