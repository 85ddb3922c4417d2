/** A line that holds more than a comment. */
export interface Line {
  number: number;
  indent: number;
  text: string;
  /** For `name: value`, the name without quotes. */
  name: string | undefined;
  /** What follows the name, or else the whole text. */
  value: string;
}

export const LINE_BREAK = /\r\n?|\n/;

/** Columns taken by each character that people indent with. */
const WIDTHS: Record<number, number> = { 9: 4, 32: 1, 160: 1, 8203: 0, 12288: 2, 65279: 0 };
const HASH = 35;
const DOT = 46;

const NAMED = /^(?:["“”'‘’]([^"“”'‘’]*)["“”'‘’]\s*|([^-\s"“”'‘’`[\]{}(（【［#:：][^[{:：#]*))[:：]\s*/;
/** A line of the course's output, such as `direct 队列 lab.d.info 收到 [...]`. */
const PRINTED = /(?:^|\s)(\S+)\s+收到\s*(?=$|\[)/;
export const OPENS_PROSE = /^[|>][-+\d]{0,2}(?:\s+#.*)?$/;

export function lineOf(number: number, indent: number, text: string): Line {
  const named = NAMED.exec(text) ?? (text.includes("收到") ? PRINTED.exec(text) : null);
  if (!named) return { number, indent, text, name: undefined, value: text };
  const name = named[1] ?? named[2]?.trimEnd();
  return { number, indent, text, name, value: text.slice(named.index + named[0].length) };
}

/** Leaves out comments and empty lines, and ends with the Markdown fence that the answers stand in. */
export function contentLines(source: string): Line[] {
  const lines: Line[] = [];
  let proseIndent = Number.POSITIVE_INFINITY;
  let number = 0;
  for (const raw of source.split(source.includes("\r") ? LINE_BREAK : "\n")) {
    number++;
    let start = 0;
    let indent = 0;
    for (; start < raw.length; start++) {
      const code = raw.charCodeAt(start);
      const width = code === 32 ? 1 : WIDTHS[code];
      if (width === undefined) break;
      indent += width;
    }
    const inProse = indent > proseIndent;
    if (!inProse && raw.charCodeAt(start) === HASH && !isPattern(raw, start)) continue;
    const text = raw.slice(start).trimEnd();
    if (text === "") continue;
    if (inProse) {
      lines.push({ number, indent, text, name: undefined, value: text });
    } else if (/^(?:```|~~~|---$|\.\.\.$)/.test(text)) {
      if (/^[`~]/.test(text) && indent <= (lines.find(opensAnswers)?.indent ?? -1)) break;
    } else {
      const line = lineOf(number, indent, text);
      lines.push(line);
      proseIndent = line.name !== undefined && OPENS_PROSE.test(line.value) ? indent : Number.POSITIVE_INFINITY;
    }
  }
  return lines;
}

export function opensAnswers({ name }: Line): boolean {
  return name?.toLowerCase() === "answers";
}

function isPattern(raw: string, start: number): boolean {
  return raw.charCodeAt(start + 1) === DOT && /^#\.[^\s.]/.test(raw.slice(start));
}
