import { escapeMarkup } from "../../files/markup.ts";
import { columnName } from "../roster/workbook.ts";
import { zipFiles } from "./zip.ts";

export type Cell = string | number | null;

const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const OFFICE = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/** Style 1 is the text format, which also keeps a cell text when it is edited. Style 2 adds bold. */
const STYLES = `<styleSheet ${MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs></styleSheet>`;

/** A table that grows a row at a time. It holds text and numbers, never a formula. */
export class Worksheet {
  private readonly rows: Buffer[] = [];
  private readonly columns: string[];

  constructor(
    readonly name: string,
    private readonly headings: string[],
  ) {
    this.columns = headings.map((_heading, column) => columnName(column));
    this.add(headings);
  }

  add(cells: readonly Cell[]): void {
    const row = this.rows.length + 1;
    const xml = cells.map((cell, column) => {
      if (cell === null || cell === "") return "";
      const start = `<c r="${this.columns[column]}${row}"`;
      if (typeof cell === "number") return `${start}><v>${cell}</v></c>`;
      return `${start} s="${row === 1 ? 2 : 1}" t="inlineStr"><is><t>${escapeMarkup(cell.slice(0, 1000))}</t></is></c>`;
    });
    this.rows.push(Buffer.from(`<row r="${row}">${xml.join("")}</row>`));
  }

  bytes(): Buffer {
    const frozen =
      '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
    const widths = `<cols><col min="1" max="${this.headings.length}" width="18" customWidth="1"/></cols>`;
    const start = Buffer.from(`${XML}<worksheet ${MAIN}>${frozen}${widths}<sheetData>`);
    return Buffer.concat([start, ...this.rows, Buffer.from("</sheetData></worksheet>")]);
  }
}

export function workbookBytes(sheets: readonly Worksheet[]): Uint8Array {
  const each = (xml: (number: number, name: string) => string): string =>
    sheets
      .map(({ name }, index) => xml(index + 1, escapeMarkup(name.replace(/[\\/?*[\]:]/g, "_").slice(0, 31))))
      .join("");
  const relation = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${OFFICE}/${type}" Target="${target}"/>`;
  const relations = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  const part = (path: string, type: string): string =>
    `<Override PartName="/xl/${path}.xml" ContentType="${TYPE}.${type}+xml"/>`;
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${part("workbook", "sheet.main")}${part("styles", "styles")}${each((n) => part(`worksheets/sheet${n}`, "worksheet"))}</Types>`,
    "_rels/.rels": relations(relation("rId1", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${OFFICE}"><sheets>${each((n, name) => `<sheet name="${name}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      each((n) => relation(`rId${n}`, "worksheet", `worksheets/sheet${n}.xml`)) +
        relation(`rId${sheets.length + 1}`, "styles", "styles.xml"),
    ),
    "xl/styles.xml": STYLES,
  };
  const files = Object.entries(parts).map(([path, xml]) => ({ path, bytes: Buffer.from(XML + xml) }));
  return zipFiles(
    [
      ...files,
      ...sheets.map((sheet, index) => ({ path: `xl/worksheets/sheet${index + 1}.xml`, bytes: sheet.bytes() })),
    ],
    1,
  );
}
