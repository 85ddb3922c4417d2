import Papa from "papaparse";
import { decodeText, encodingOf } from "../../files/read.ts";
import { InputError } from "../../messages/errors.ts";
import { rosterText } from "../../messages/roster.ts";
import type { CellEdit, Grid, Workbook } from "./workbook.ts";

const DELIMITERS = [",", "\t", ";", "，", "|", " "];
const SAMPLE_ROWS = 50;

export interface CsvWorkbook extends Workbook {
  /** The file's own bytes, and then these rows in its encoding and with its separator. */
  extended(rows: string[][]): Promise<Uint8Array>;
}

/** `fitness` picks the separator from the first rows, since a title above the header defeats guessing by counts. */
export async function csvWorkbook(bytes: Buffer, file: string, fitness: (grid: Grid) => number): Promise<CsvWorkbook> {
  const text = decodeText(bytes);
  // With "\n", the "\r" of a Windows line stays in the last cell, so a file may mix both.
  const newline = text.includes("\n") ? "\n" : "\r";
  const scores = DELIMITERS.map((delimiter) =>
    fitness(Papa.parse<string[]>(text, { delimiter, newline, preview: SAMPLE_ROWS }).data),
  );
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
  const grid: Grid = [];
  const lines: string[] = [];
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    step: ({ data, errors, meta }) => {
      // A quote left open would swallow the rows after it.
      if (errors.length > 0) throw new InputError(rosterText.openQuote, { file, line: grid.length + 1 });
      grid.push(data);
      lines.push(text.slice(start, meta.cursor));
      start = meta.cursor;
    },
  });
  const encoding = encodingOf(bytes);
  const addBOM = encoding.startsWith("utf-16") || bytes.toString("hex", 0, 3) === "efbbbf";
  const edited = async (edits: readonly CellEdit[]): Promise<Uint8Array> => {
    const { default: iconv } = await import("iconv-lite");
    const copy = [...lines];
    for (const edit of edits) copy[edit.row] = withCell(copy[edit.row] ?? "", edit, delimiter);
    return iconv.encode(copy.join(""), encoding, { addBOM });
  };
  const extended = async (rows: string[][]): Promise<Uint8Array> => {
    const { default: iconv } = await import("iconv-lite");
    const end = /\r\n|\n|\r/.exec(text)?.[0] ?? "\r\n";
    const added = `${/[\r\n]$/.test(text) ? "" : end}${Papa.unparse(rows, { delimiter, newline: end })}${end}`;
    return Buffer.concat([bytes, iconv.encode(added, encoding, { addBOM: false })]);
  };
  return { sheets: [grid], holdsFormula: () => false, edited, extended };
}

/** Changes one field of a line, and keeps the quoting of the others and the line's end. */
function withCell(line: string, { column, value }: CellEdit, delimiter: string): string {
  const end = /\r?\n$|\r$|$/.exec(line)?.[0] ?? "";
  const field = new RegExp(`[${delimiter}]((?:"[^"]*")*[^${delimiter}]*)`, "gy");
  const body = delimiter + line.slice(0, line.length - end.length);
  const fields = [...body.matchAll(field)].map(([, raw]) => raw);
  fields[column] = Papa.unparse([[value]], { delimiter });
  return fields.join(delimiter) + end;
}
