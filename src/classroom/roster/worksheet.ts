import type { Document, Element } from "@xmldom/xmldom";
import { type CellEdit, columnName } from "./workbook.ts";

const [MAX_ROWS, MAX_COLUMNS] = [2 ** 20, 2 ** 14];

export function elements(parent: Document | Element, name: string): Element[] {
  return Array.from(parent.getElementsByTagNameNS("*", name));
}

/** Rows and cells may leave out their place, and then follow the one before. */
function placed(all: Element[], limit: number, placeOf: (reference: string) => number): Map<number, Element> {
  let place = -1;
  return new Map(
    all.map((element) => {
      const reference = element.getAttribute("r");
      place = reference ? placeOf(reference) : place + 1;
      if (!(place >= 0 && place < limit)) throw new RangeError(`No such place: ${reference}`);
      return [place, element];
    }),
  );
}

export function rowsOf(sheet: Document): Map<number, Element> {
  const rows = elements(sheet, "sheetData").flatMap((data) => elements(data, "row"));
  return placed(rows, MAX_ROWS, (reference) => Number(reference) - 1);
}

export function cellsOf(row: Element): Map<number, Element> {
  const columnOf = (reference: string): number =>
    [...reference.replace(/\d+$/, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return placed(elements(row, "c"), MAX_COLUMNS, columnOf);
}

/** A changed cell keeps its style, and a new heading takes its neighbour's. */
export function setCells(sheet: Document, edits: readonly CellEdit[]): Document {
  const rows = rowsOf(sheet);
  for (const { row: index, column, value } of edits) {
    const row = rows.get(index);
    if (!row) continue;
    const create = (name: string): Element =>
      sheet.createElementNS(row.namespaceURI, row.prefix ? `${row.prefix}:${name}` : name);
    const cells = cellsOf(row);
    const old = cells.get(column);
    const cell = create("c");
    cell.setAttribute("r", `${columnName(column)}${index + 1}`);
    const style = (old ?? (typeof value === "string" ? cells.get(column - 1) : undefined))?.getAttribute("s");
    if (style) cell.setAttribute("s", style);
    if (typeof value === "number") {
      cell.appendChild(create("v")).textContent = String(value);
    } else if (value !== "") {
      cell.setAttribute("t", "inlineStr");
      cell.appendChild(create("is")).appendChild(create("t")).textContent = value;
    }
    if (old) row.replaceChild(cell, old);
    else row.insertBefore(cell, [...cells].find(([other]) => other > column)?.[1] ?? null);
    row.removeAttribute("spans");
  }
  // Some readers stop at the stated extent, and a sheet need not state one.
  for (const dimension of elements(sheet, "dimension")) dimension.parentNode?.removeChild(dimension);
  return sheet;
}
