import { inputText } from "../messages/contract-input.ts";
import { InputError } from "../messages/errors.ts";
import { cellsOf, valuesOf } from "./markdown-cells.ts";

export interface MarkdownTable {
  /** From the nearest heading above of the form `vhost NAME`. */
  vhost: string | undefined;
  header: string[];
  line: number;
  rows: { cells: string[]; line: number }[];
}

const VHOST_HEADING = /^#{1,6}\s*(?:vhost|virtual host|虚拟主机)(?:\s*[:：]|\s)(.*)$/i;

/** The tables of a document, without those in comments and code blocks. Blank lines do not end a table. */
export function tablesIn(text: string, file: string): MarkdownTable[] {
  const lines = visibleLines(text);
  const tables: MarkdownTable[] = [];
  let vhost: string | undefined;
  let table: MarkdownTable | undefined;
  for (let index = 0; index < lines.length; index++) {
    const content = lines[index] as string;
    const line = index + 1;
    const cells = /^#{1,6}\s+[^|\s]/.test(content) ? undefined : cellsOf(content);
    if (cells && isDelimiterRow(lines[index + 1] ?? "")) {
      table = { vhost, header: cells, line, rows: [] };
      tables.push(table);
      index++;
    } else if (cells && table && (lines[index - 1] !== "" || /^[|｜]/.test(content))) {
      if (cells.some((cell) => cell !== "")) table.rows.push({ cells, line });
    } else if (/^[|｜]/.test(content)) {
      throw new InputError(inputText.strayRow, { file, line });
    } else if (content !== "") {
      table = undefined;
      const named = VHOST_HEADING.exec(content)?.[1];
      if (named !== undefined) vhost = valuesOf(named.trim())[0];
    }
  }
  return tables;
}

function isDelimiterRow(line: string): boolean {
  return /^[-:：—|｜\s]+$/.test(line) && (cellsOf(line)?.every((cell) => /[-—]/.test(cell)) ?? false);
}

/** A fence marked `markdown` is taken for the wrapping of a pasted document. */
function visibleLines(text: string): string[] {
  let fence: "code" | "markdown" | undefined;
  const uncommented = text.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[^\r\n]+/g, ""));
  return uncommented.split(/\r\n?|\n/).map((raw) => {
    const line = raw.trim();
    if (!/^(?:```|~~~)/.test(line)) return fence === "code" ? "" : line;
    fence = fence ? undefined : /(?:md|markdown)$/i.test(line) ? "markdown" : "code";
    return "";
  });
}
