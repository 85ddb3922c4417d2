/** Rows of cells as text. Row 0 is the spreadsheet's row 1. */
export type Grid = string[][];

export interface CellEdit {
  sheet: number;
  row: number;
  column: number;
  value: string | number;
}

/** A CSV or xlsx file. */
export interface Workbook {
  sheets: Grid[];
  /** Such a cell is never changed: others may share its formula, and Excel calls a file damaged once a listed one is gone. */
  holdsFormula(sheet: number, row: number, column: number): boolean;
  /** The file again, with these cells changed and all else as it was. */
  edited(edits: readonly CellEdit[]): Promise<Uint8Array>;
}

export const MAX_TABLE_BYTES: number = 256 * 2 ** 20;

/** Without the spaces and invisible marks of a copied cell, and the `="…"` or `'` that keeps a number as text. */
export function cellText(cell: string | undefined): string {
  return (cell ?? "")
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^="(.*)"$|^'/, "$1");
}

/** What a spreadsheet makes of a long number, such as 2.02601E+11. */
export function isRounded(cell: string): boolean {
  return /^\d([.,]\d+)?E\+\d+$/i.test(cell);
}

/** A, B, … Z, AA. */
export function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}
