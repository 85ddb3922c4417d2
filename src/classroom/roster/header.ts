import { cellText, type Grid } from "./workbook.ts";

const ROWS_ABOVE_HEADER = 40;

/** For each role, the headings that name it, best first. They are compared as `headingKey` gives them. */
const HEADINGS = {
  number: [
    /^(学生|学员)?学号|^學號|^学籍号|^学工号|^student(id|no|number|num|code)(number|学号)?$|^(sid|stuno|stuid|idnumber|sisuserid)$/,
    /学号$|^(工号|账号|帐号|学生编号|考号|matric(ulation)?(no|number)?|roll(no|number))$/,
    /^(id|number)$/,
    /^(student|编号)$/,
  ],
  name: [/^(学生|学员)?姓名|^(全名|名字|fullname|studentname|name(姓名)?)$/, /^(student|学生)$/],
  surname: [/^(lastname|surname|familyname|姓氏?)$/],
  givenName: [/^(firstname|givenname|名)$/],
  email: [/^(email(address)?|(电子)?(邮箱|邮件)(地址)?)$/],
  github: [/^github(username|id|login|账号|用户名)?$/],
  moodle: [/^(identifier|识别码|标识符|标识)$/],
  canvas: [/^id$/],
  login: [/^sisloginid$/],
  maximum: [/^(maximumgrade|最高分|最高成绩|最高评分|满分)$/],
};

export type Role = keyof typeof HEADINGS;

export interface Header {
  kind: "canvas" | "moodle" | "plain";
  /** -1 for a bare list of student numbers. */
  row: number;
  columns: Partial<Record<Role, number>>;
}

export function headingKey(cell: string | undefined): string {
  return (cell ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function findHeader(grid: Grid): Header | undefined {
  const headers = grid.slice(0, ROWS_ABOVE_HEADER).flatMap((_cells, row) => headerAt(grid, row) ?? []);
  // A title such as 学号名单 names fewer roles than the header below it, and a later row wins a tie.
  const [best] = headers.toReversed().sort((a, b) => roleCount(b) - roleCount(a));
  if (!best) return bareList(grid);
  // The header may be repeated for each page or class, and the students under the first count too.
  const { number, name } = best.columns;
  return headers.find(({ kind, columns }) => kind === best.kind && columns.number === number && columns.name === name);
}

export function roleCount(header: Header | undefined): number {
  return header ? Object.keys(header.columns).length + Number(header.row >= 0) : 0;
}

function headerAt(grid: Grid, row: number): Header | undefined {
  // A cell that holds a separator is a whole line, split by the wrong one.
  const keys = Array.from(grid[row] ?? [], (cell) => (/[,;\t，|]/.test(cell?.trim()) ? "" : headingKey(cell)));
  const isCanvas = keys.includes("id") && keys.includes("section") && /^(student|lastname)$/.test(keys[0] ?? "");
  const columns: Header["columns"] = {};
  const claim = (role: Role): void => {
    const taken = Object.values(columns);
    const column = HEADINGS[role]
      .map((heading) => keys.findIndex((key, index) => heading.test(key) && !taken.includes(index)))
      .find((index) => index >= 0);
    if (column !== undefined) columns[role] = column;
  };
  if (isCanvas) for (const role of ["canvas", "name"] as const) claim(role);
  for (const role of Object.keys(HEADINGS) as Role[]) if (!(role in columns)) claim(role);
  if (isCanvas) return { kind: "canvas", row, columns };
  delete columns.canvas;
  const { moodle, ...others } = columns;
  if (moodle !== undefined && grid.slice(row + 1, row + 5).some((cells) => participantId(cells[moodle]))) {
    return { kind: "moodle", row, columns };
  }
  // GitHub Classroom's roster calls the student number `identifier`.
  const number = columns.number ?? moodle;
  return number === undefined ? undefined : { kind: "plain", row, columns: { ...others, number } };
}

/** The number in Moodle's `Participant 123`, whatever the language. */
export function participantId(cell: string | undefined): string | undefined {
  return /^(?:\p{L}+ |\p{Script=Han}+)(\d+)$/u.exec(cellText(cell))?.[1];
}

function bareList(grid: Grid): Header | undefined {
  const rows = grid.filter((cells) => cells.some((cell) => cellText(cell) !== ""));
  if (rows.length === 0 || !rows.every(([first]) => /^[a-z]*\d{3}[a-z\d]*$/i.test(cellText(first)))) return undefined;
  const named = rows.every(([, second]) => /^\p{L}/u.test(cellText(second)));
  return { kind: "plain", row: -1, columns: named ? { number: 0, name: 1 } : { number: 0 } };
}
