import { crc32 } from "node:zlib";
import { InputError } from "../../messages/errors.ts";
import { MARKS_HEADINGS, marksText } from "../../messages/marks.ts";
import { LANGS } from "../../messages/text.ts";
import { type CsvWorkbook, csvWorkbook } from "../roster/csv.ts";
import { headingKey } from "../roster/header.ts";
import { cellText, type Grid, isRounded } from "../roster/workbook.ts";
import { cleanNumber, numberKey } from "../student.ts";

export type Column = keyof typeof MARKS_HEADINGS;
export const COLUMNS = Object.keys(MARKS_HEADINGS) as Column[];
const REQUIRED: Column[] = ["exercise", "student", "mark"];

/** In the exercise column: the whole sheet. */
export const TOTAL = "total";

/** A row that the instructor filled in. */
export interface Filled {
  line: number;
  lab: string;
  exercise: string;
  student: string;
  score?: number;
  comment?: string;
  key: string;
}

export interface MarksFile {
  file: string;
  workbook: CsvWorkbook;
  /** What each of the file's columns holds. The instructor may have moved them, or added some. */
  columns: (Column | undefined)[];
  keys: Set<string>;
  filled: Filled[];
}

/** Ties a row to the answer that it shows, and holds the student number where no spreadsheet will round it. */
export function keyOf(lab: string, exercise: string, student: string, fingerprint: string): string {
  return `v1/${lab}/${exercise}/${student}/${fingerprint}`;
}

export function fingerprintOf(answer: string): string {
  return crc32(answer).toString(36);
}

export async function readMarks(bytes: Buffer, file: string): Promise<MarksFile> {
  const workbook = await csvWorkbook(bytes, file, (grid) => Number(headerRow(grid) >= 0));
  const [grid = []] = workbook.sheets;
  const header = headerRow(grid);
  if (header < 0) throw new InputError(marksText.noHeader, { file });
  const columns = columnsOf(grid[header] ?? []);
  const rows = grid.map((cells) => (column: Column) => cellText(cells[columns.indexOf(column)]));
  const keys = new Set<string>();
  const repeated = new Set<string>();
  for (const cell of rows) (keys.has(cell("key")) ? repeated : keys).add(cell("key"));
  const filled: Filled[] = [];
  for (const [index, cell] of rows.entries()) {
    if (index <= header || (cell("mark") === "" && cell("comment") === "")) continue;
    const place = { file, line: index + 1 };
    const mark = cell("mark")
      .normalize("NFKC")
      .replace(/\s*分$/, "");
    if (!/^(\d+([.,]\d{1,2}|\.\d*)?|\.\d+|)$/.test(mark)) throw new InputError(marksText.notAMark(cell("mark")), place);
    const [key, typed] = [cell("key"), cleanNumber(cell("student"))];
    const keyed = /^v1\/[^/]*\/[^/]*\/(.+)\/\w*$/.exec(key)?.[1];
    // A row that was copied for another student still has the first one's key.
    if (isRounded(typed) && (!keyed || repeated.has(key))) throw new InputError(marksText.rounded(typed), place);
    const student = keyed && (isRounded(typed) || numberKey(typed) === numberKey(keyed)) ? keyed : typed;
    const exercise = cell("exercise").toLowerCase().replace("总分", TOTAL);
    if (!student || !exercise) throw new InputError(marksText.incomplete, place);
    const score = mark === "" ? undefined : Number(mark.replace(",", "."));
    filled.push({
      line: place.line,
      lab: cell("lab"),
      exercise,
      student,
      score,
      comment: cell("comment") || undefined,
      key,
    });
  }
  return { file, workbook, columns, keys, filled };
}

function columnsOf(cells: string[]): (Column | undefined)[] {
  return cells.map((cell) =>
    COLUMNS.find((column) => LANGS.some((lang) => headingKey(MARKS_HEADINGS[column][lang]) === headingKey(cell))),
  );
}

function headerRow(grid: Grid): number {
  return grid.slice(0, 40).findIndex((cells) => REQUIRED.every((column) => columnsOf(cells).includes(column)));
}
