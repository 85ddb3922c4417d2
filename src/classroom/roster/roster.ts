import { readBytes } from "../../files/read.ts";
import { InputError } from "../../messages/errors.ts";
import { rosterText } from "../../messages/roster.ts";
import { isZip } from "../intake/zip.ts";
import { cleanNumber } from "../student.ts";
import { findHeader, type Header, headingKey, participantId, type Role, roleCount } from "./header.ts";
import { cellText, isRounded, MAX_TABLE_BYTES, type Workbook } from "./workbook.ts";

const OLD_EXCEL = "d0cf11e0";
const SUMMARY_ROW = /^(合计|总计|共|平均|人数|备注|说明|注[:：]|制表|(任课)?教师|total|average|notes?\b)/i;

export interface Enrolled {
  /** Moodle's worksheet and Canvas's gradebook need not hold one. */
  number?: string;
  name: string;
  email?: string;
  /** The keys that platforms know the student by. */
  canvas?: string;
  moodle?: string;
  github?: string;
  /** Where the student is listed. */
  places: { sheet: number; row: number }[];
}

export interface Roster {
  file: string;
  workbook: Workbook;
  /** One for each worksheet; one without a header lists nobody. */
  headers: (Header | undefined)[];
  students: Enrolled[];
}

export async function readRoster(file: string): Promise<Roster> {
  const workbook = await readWorkbook(file);
  const headers = workbook.sheets.map(findHeader);
  if (!headers.some(Boolean)) throw new InputError(rosterText.noHeader, { file });
  const students = new Map<string, Enrolled>();
  for (const [sheet, header] of headers.entries()) {
    const grid = workbook.sheets[sheet] ?? [];
    if (header && isSideBySide(grid[header.row] ?? [], header)) {
      throw new InputError(rosterText.sideBySide, { file, line: header.row + 1 });
    }
    for (let row = (header?.row ?? grid.length) + 1; header && row < grid.length; row++) {
      const place = { file, line: row + 1 };
      const student = studentIn(grid[row] ?? [], header, grid[header.row] ?? []);
      if (!student) continue;
      if (isRounded(student.number ?? "")) throw new InputError(rosterText.rounded(student.number ?? ""), place);
      const key = student.number?.toUpperCase() ?? student.canvas ?? student.moodle ?? `${sheet}:${row}`;
      const listed = students.get(key) ?? student;
      if (listed.name !== student.name && listed.name && student.name) {
        throw new InputError(rosterText.numberTwice(key, listed.name, student.name), place);
      }
      listed.places.push({ sheet, row });
      students.set(key, listed);
    }
  }
  if (students.size === 0) throw new InputError(rosterText.nobody, { file });
  return { file, workbook, headers, students: [...students.values()] };
}

async function readWorkbook(file: string): Promise<Workbook> {
  const bytes = readBytes(file, MAX_TABLE_BYTES);
  if (bytes.toString("hex", 0, 4) === OLD_EXCEL) throw new InputError(rosterText.notAWorkbook, { file });
  if (isZip(bytes)) return (await import("./xlsx.ts")).xlsxWorkbook(bytes, file);
  return (await import("./csv.ts")).csvWorkbook(bytes, file, (grid) => roleCount(findHeader(grid)));
}

function isSideBySide(headings: string[], { columns }: Header): boolean {
  const key = headingKey(headings[columns.number ?? -1]);
  return key !== "" && headings.filter((heading) => headingKey(heading) === key).length > 1;
}

function studentIn(cells: string[], { kind, columns }: Header, headings: string[]): Enrolled | undefined {
  const cell = (role: Role, row = cells): string => cellText(row[columns[role] ?? -1]);
  const parts = [cell("surname"), cell("givenName")];
  const name =
    cell("name") || (/\p{Script=Han}/u.test(parts[0] ?? "") ? parts.join("") : parts.reverse().join(" ").trim());
  const written = cleanNumber(cell("number") || (/^[a-z]{0,2}\d{4,}$/i.test(cell("login")) ? cell("login") : ""));
  // Offices write `20260005(重修)`, or `旁听` for someone who has no number.
  const number = /^[\p{Script=Han}\s/—-]*$/u.test(written) ? "" : written.replace(/(?<=\d)\s*(?:\(.*\)|\*)$/, "");
  const canvas = kind === "canvas" ? cell("canvas") : undefined;
  const moodle = kind === "moodle" ? participantId(cell("moodle")) : undefined;
  if (kind !== "plain" && !canvas && !moodle) return undefined;
  if (kind === "plain") {
    // Offices repeat the header on each page, and put class names, totals and signatures between the students.
    const isNameless = !name && ("name" in columns || /\p{Script=Han}/u.test(number));
    const isRemark =
      SUMMARY_ROW.test(written) || written.includes(":") || (isNameless && !/^[\w.@+-]*\d[\w.@+-]*$/.test(number));
    if (isRemark || written === cleanNumber(cell("number", headings))) return undefined;
    if (!number && (!name || SUMMARY_ROW.test(cellText(cells.find(Boolean))))) return undefined;
  }
  const [email, github] = [cell("email"), cell("github")].map((text) => text.toLowerCase() || undefined);
  return { number: number || undefined, name, email, canvas, moodle, github, places: [] };
}
