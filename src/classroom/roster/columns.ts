import { classText } from "../../messages/classroom.ts";
import { InputError } from "../../messages/errors.ts";
import { rosterText } from "../../messages/roster.ts";
import type { Lang } from "../../messages/text.ts";
import { type Header, headingKey } from "./header.ts";
import { cellText, type Grid } from "./workbook.ts";

/** Where a lab's marks go in one worksheet of the instructor's file. */
export interface Target {
  column: number;
  heading: string;
  isNew: boolean;
}

export interface Choice {
  labs: string[];
  /** The lab that nearly every sheet is for, if there is one. */
  main: string | undefined;
  /** The heading that the instructor named. */
  column?: string;
  lang: Lang;
  file: string;
}

const GRADE = /^(grade|score|mark|成绩|分数|得分|评分)$/;
const NUMERALS = "一二三四五六七八九";

/** For each lab, its column: the one named, or the one headed with the lab, or a new one. */
export function targetsIn(grid: Grid, header: Header, choice: Choice): (Target | undefined)[] {
  const headings = Array.from(grid[header.row] ?? [], cellText);
  const existing = (column: number): Target => ({ column, heading: headings[column] ?? "", isNew: false });
  const onlyFor = (column: number): (Target | undefined)[] =>
    choice.labs.map((lab) => (lab === choice.main ? existing(column) : undefined));
  if (choice.column !== undefined) {
    const keys = [headingKey(choice.column)];
    const column = headings.findIndex((heading) =>
      [heading, withoutId(heading)].some((text) => keys.includes(headingKey(text))),
    );
    if (column < 0) throw new InputError(rosterText.noColumn(choice.column, headings), { file: choice.file });
    if (choice.labs.length > 1 && !choice.main)
      throw new InputError(rosterText.columnForSeveral(choice.labs), { file: choice.file });
    return onlyFor(column);
  }
  const grade = headings.findIndex((heading) => GRADE.test(headingKey(heading)));
  if (header.kind === "moodle" && grade >= 0) return onlyFor(grade);
  const isFree = grade >= 0 && grid.slice(header.row + 1).every((cells) => cellText(cells[grade]) === "");
  let next = grid.slice(Math.max(0, header.row)).reduce((widest, cells) => Math.max(widest, cells.length), 0);
  return choice.labs.map((lab) => {
    const named = headings.flatMap((heading, column) => (labIn(heading, header) === Number(lab) ? [column] : []));
    if (named.length === 1) return existing(named[0] ?? 0);
    if (isFree && choice.labs.length === 1) return existing(grade);
    return { column: next++, heading: classText.lab(lab)[choice.lang], isNew: true };
  });
}

/** Canvas heads an assignment `Title (id)`. */
function withoutId(heading: string): string {
  return heading.replace(/\s*\(\d+\)$/, "");
}

/** The lab that a heading such as `Lab 1`, `实验一成绩` or Canvas's `Lab 01 Routing (4821)` stands for. */
function labIn(heading: string, { kind }: Header): number | undefined {
  const [, number = "", rest = ""] = /^(?:lab|实验)[\s_-]*(\d+|[一-龥])(.*)$/i.exec(heading.normalize("NFKC")) ?? [];
  const isAssignment =
    kind === "canvas" && /\(\d+\)$/.test(rest) && !/^\.\d|report|quiz|attendance|报告|预习|考勤/i.test(rest);
  const key = headingKey(rest.replace(/\(.*\)/, ""));
  if (number === "" || !(isAssignment || key === "" || GRADE.test(key))) return undefined;
  return /\d/.test(number) ? Number(number) : NUMERALS.indexOf(number) + 1 || undefined;
}
