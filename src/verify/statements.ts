/** One result, such as what a queue received, however it was spaced and wrapped. */
export interface Statement {
  /** The form in which two are compared. */
  text: string;
  written: string[];
  /** Where it starts, counting from 1. */
  line: number;
}

/** keel's own remarks on a message are results. Any other comment is the author's. */
const REMARK = /^# (?:message_id|redelivered|x-death)=/;
const COMMENTED = /^((?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^'"])*?(?:[\]}]|\),)) (#.*)$/;

export function statementsIn(lines: readonly string[]): Statement[] {
  const statements: Statement[] = [];
  let previous = "";
  for (const [index, written] of lines.entries()) {
    const text = plain(written);
    const last = statements.at(-1);
    if (text === "") continue;
    if (last && continues(previous, text)) {
      last.text += ` ${text}`;
      last.written.push(written);
    } else statements.push({ text, written: [written], line: index + 1 });
    if (!REMARK.test(text)) previous = text;
  }
  return statements;
}

function plain(written: string): string {
  const line = written
    .replace(/^[\s>]+/, "")
    .replace(/\s+/g, " ")
    .trimEnd();
  const [, code, comment] = COMMENTED.exec(line) ?? [];
  return code === undefined || REMARK.test(comment ?? "") ? line : code;
}

/** A list opens below its heading, and its later items follow a comma. */
function continues(previous: string, text: string): boolean {
  if (/^\[(?:\(|\]$)/.test(text)) return !previous.endsWith("]");
  return REMARK.test(text) || (/^\(['"]/.test(text) && /\),(?:$| #)/.test(previous));
}
