import { loadGrader } from "../course/grader.ts";
import { gradeSheet as grade } from "../grading/grade.ts";
import type { SheetResult } from "../grading/result.ts";
import { readSheet } from "../sheet/read.ts";

export interface GradeOptions {
  /** A folder with its own `graders/`. */
  course?: string;
  /** Outranks the number on the sheet. */
  student?: string;
  /** The salt that the sheet was assigned under. */
  salt?: string;
}

export async function gradeSheet(text: string, { course, student, salt }: GradeOptions = {}): Promise<SheetResult> {
  const sheet = readSheet(text, "sheet");
  return grade(sheet, await loadGrader(sheet.lab, course), { student, salt });
}
