import { existsSync, mkdirSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { loadGrader } from "../course/grader.ts";
import { rulesFor } from "../engine/rules.ts";
import { onFile, readText } from "../files/read.ts";
import { createFile, replaceFile } from "../files/write.ts";
import { newSalt } from "../grading/stamp.ts";
import { writeSheet } from "../grading/write.ts";
import { assignText } from "../messages/assign.ts";
import { InputError } from "../messages/errors.ts";
import { rosterText } from "../messages/roster.ts";
import type { Lang } from "../messages/text.ts";
import { MAX_SHEET_BYTES } from "../sheet/read.ts";
import { readRoster } from "./roster/roster.ts";
import { type Assignment, assignmentName, findAssignments, saltFolder } from "./salts.ts";
import { fileNamer } from "./student.ts";

export interface AssignOptions {
  roster: string;
  out: string;
  lang: Lang;
  salt?: string[];
  course?: string;
  rabbitmq?: string;
}

export interface Assigned {
  lab: string;
  sheets: { student: string; name: string; file: string; written: boolean }[];
  saltFiles: string[];
}

/** Running it again, for a student who joined late, keeps the salt and every sheet. */
export async function assignSheets(id: string, options: AssignOptions): Promise<Assigned> {
  const grader = await loadGrader(id, options.course);
  const students = (await readRoster(options.roster)).students.map(({ number, name, email, places }) => {
    const line = (places[0]?.row ?? 0) + 1;
    if (!number) throw new InputError(rosterText.noNumber(name), { file: options.roster, line });
    return { number, name, email };
  });
  const earlier = findAssignments(options).filter(({ lab }) => lab === grader.id);
  const salt = earlier[0]?.salt ?? newSalt();
  const rules = rulesFor(options.rabbitmq ?? grader.rabbitmq);
  const nameFor = fileNamer();
  const textOf = (student: string, name: string): string =>
    writeSheet(grader, { student, name: name || undefined, salt, rules }, options.lang);
  const sheets = students.map(({ number, name }) => {
    const file = join(options.out, `${nameFor(number, name)}.yaml`);
    const written = !existsSync(file);
    if (!written && readText(file, MAX_SHEET_BYTES) !== textOf(number, name)) {
      throw new InputError(assignText.sheetExists, { file });
    }
    return { student: number, name, file, written };
  });
  const everyone = [...earlier.flatMap((each) => (each.salt === salt ? each.students : [])), ...students];
  const listed = [...new Map(everyone.map((student) => [student.number, student])).values()];
  // The salt is safe on disk before the first sheet that depends on it.
  const saltFiles = saveSalt({ format: 1, lab: grader.id, salt, students: listed }, options);
  for (const { student, name, file, written } of sheets) if (written) createFile(file, textOf(student, name));
  return { lab: grader.id, sheets, saltFiles };
}

/** One copy in keel's state folder and one beside the roster, but none in the folder that is handed out. */
function saveSalt(assignment: Assignment, { roster, out }: AssignOptions): string[] {
  const isHandedOut = (folder: string): boolean => {
    const path = relative(out, folder);
    return path.split(sep)[0] !== ".." && !isAbsolute(path);
  };
  const folders = [saltFolder(), resolve(dirname(roster))].filter((folder) => !isHandedOut(folder));
  const saved: string[] = [];
  let failure: unknown = new InputError(assignText.nowhereForSalt, { file: out });
  for (const folder of new Set(folders)) {
    const file = join(folder, assignmentName(assignment));
    try {
      onFile(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
      replaceFile(file, `${JSON.stringify(assignment, null, 1)}\n`, 0o600);
      saved.push(file);
    } catch (error) {
      failure = error;
    }
  }
  if (saved.length === 0) throw failure;
  return saved;
}
