/** Without it Excel reads a CSV in the system's code page. */
export const BOM = "\ufeff";

export function csvLine(cells: readonly (string | number | null)[]): string {
  const field = (cell: string | number | null): string =>
    typeof cell === "string" && /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : String(cell ?? "");
  return `${cells.map(field).join(",")}\r\n`;
}

/** Text that no spreadsheet takes for a formula. */
export function textCell(text: string): string {
  return /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text;
}

/** A number that Excel would shorten or round is written as a constant string; any other is left plain. */
export function idCell(id: string): string {
  return /^(0\d+|\d{12,}|\d+E\d+)$/i.test(id) ? `="${id}"` : textCell(id);
}
