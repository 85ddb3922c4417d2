import { posix } from "node:path";
import { DOMParser, type Document, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { decodeText } from "../../files/read.ts";
import { InputError } from "../../messages/errors.ts";
import { tooLarge } from "../../messages/files.ts";
import { rosterText } from "../../messages/roster.ts";
import { zipEntries } from "../intake/zip.ts";
import { zipFiles } from "../output/zip.ts";
import type { CellEdit, Grid, Workbook } from "./workbook.ts";
import { cellsOf, elements, rowsOf, setCells } from "./worksheet.ts";

const MAX_UNPACKED_BYTES = 32 * 2 ** 20;

/** The XML is read here, not through a table reader, so that cells can be changed in place and zeros kept. */
export async function xlsxWorkbook(bytes: Buffer, file: string): Promise<Workbook> {
  const entries = await zipEntries(bytes, () => {}).catch(() => []);
  if (entries.reduce((sum, entry) => sum + entry.size(), 0) > MAX_UNPACKED_BYTES) {
    throw new InputError(tooLarge(MAX_UNPACKED_BYTES), { file });
  }
  try {
    return workbookOf(
      new Map(entries.filter(({ name }) => !name.endsWith("/")).map((each) => [each.name, each.read()])),
    );
  } catch {
    throw new InputError(rosterText.notAWorkbook, { file });
  }
}

function workbookOf(parts: Map<string, Buffer>): Workbook {
  const parser = new DOMParser({ onError: onErrorStopParsing, locator: false });
  const xml = (path: string): Document =>
    parser.parseFromString(decodeText(parts.get(path) ?? Buffer.of()), "text/xml");
  const relations = elements(xml("xl/_rels/workbook.xml.rels"), "Relationship");
  const target = (attribute: string, ending: string): string | undefined => {
    const path = relations.find((each) => `/${each.getAttribute(attribute)}`.endsWith(ending))?.getAttribute("Target");
    return path ? posix.resolve("/xl", path).slice(1) : undefined;
  };
  const [stringsPath, stylesPath] = [target("Type", "/sharedStrings"), target("Type", "/styles")];
  const strings = stringsPath ? elements(xml(stringsPath), "si").map(textOf) : [];
  const widths = stylesPath ? zeroPaddedWidths(xml(stylesPath)) : [];
  const paths = elements(xml("xl/workbook.xml"), "sheet")
    .filter((sheet) => !/hidden/i.test(sheet.getAttribute("state") ?? ""))
    .map((sheet) => target("Id", `/${sheet.getAttribute("r:id")}`) ?? "");

  const shownIn = (cell: Element): string => {
    const type = cell.getAttribute("t");
    const value = elements(cell, "v")[0]?.textContent ?? "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "inlineStr") return textOf(cell);
    if ((type && type !== "n") || value === "") return value;
    // A spreadsheet keeps 15 digits of a number, so a longer one is not what was typed.
    if (Math.abs(Number(value)) >= 1e15) return Number(value).toExponential();
    return String(Number(value)).padStart(widths[Number(cell.getAttribute("s"))] ?? 0, "0");
  };
  const formulas = new Set<string>();
  const gridOf = (path: string, sheet: number): Grid => {
    const grid: Grid = [];
    for (const [index, row] of rowsOf(xml(path))) {
      const cells: string[] = [];
      for (const [column, cell] of cellsOf(row)) {
        const value = shownIn(cell);
        if (elements(cell, "f").length > 0) formulas.add(`${sheet} ${index} ${column}`);
        if (value !== "") cells[column] = value;
      }
      if (cells.length > 0) grid[index] = cells;
    }
    return Array.from(grid, (cells) => cells ?? []);
  };
  const edited = async (edits: readonly CellEdit[]): Promise<Uint8Array> => {
    const copy = new Map(parts);
    for (const [index, path] of paths.entries()) {
      const own = edits.filter(({ sheet }) => sheet === index);
      if (own.length > 0) copy.set(path, Buffer.from(new XMLSerializer().serializeToString(setCells(xml(path), own))));
    }
    copy.set(
      "xl/workbook.xml",
      Buffer.from(new XMLSerializer().serializeToString(recalculating(xml("xl/workbook.xml")))),
    );
    return zipFiles([...copy].map(([path, bytes]) => ({ path, bytes })));
  };
  return { sheets: paths.map(gridOf), holdsFormula: (...place) => formulas.has(place.join(" ")), edited };
}

/** A string's runs, without the phonetic guide that East Asian versions of Excel add. */
function textOf(string: Element): string {
  const runs = elements(string, "t").filter((run) => run.parentNode?.localName !== "rPh");
  return runs.map((run) => run.textContent).join("");
}

/** For each cell style, how many digits a format such as `00000` shows. */
function zeroPaddedWidths(styles: Document): number[] {
  const codes = new Map(
    elements(styles, "numFmt").map((format) => [format.getAttribute("numFmtId"), format.getAttribute("formatCode")]),
  );
  return elements(styles, "cellXfs")
    .flatMap((list) => elements(list, "xf"))
    .map((style) => /^0+$/.exec(codes.get(style.getAttribute("numFmtId")) ?? "")?.[0].length ?? 0);
}

/** Formulas over the changed cells hold stale values until they are worked out again. */
function recalculating(workbook: Document): Document {
  elements(workbook, "calcPr")[0]?.setAttribute("fullCalcOnLoad", "1");
  return workbook;
}
