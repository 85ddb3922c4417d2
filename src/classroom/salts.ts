import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { digest, findHome } from "../broker/own/home.ts";
import { onFile, readText } from "../files/read.ts";
import { assignText } from "../messages/assign.ts";
import { InputError } from "../messages/errors.ts";
import { ASSIGNMENT_FILE } from "./own-files.ts";
import { MAX_TABLE_BYTES } from "./roster/workbook.ts";
import { numberKey } from "./student.ts";

/** A salt file: the secret behind one lab's assigned sheets, and who was given one. */
export interface Assignment {
  format: 1;
  lab: string;
  salt: string;
  students: { number: string; name?: string; email?: string }[];
}

/** The salts to try on a student's sheet, likeliest first. `undefined` stands for practice sheets. */
export type Salts = (student: string | undefined) => (string | undefined)[];

export interface SaltSources {
  /** Salt files, or folders of them. */
  salt?: string[];
  roster?: string;
}

/** Beside the broker's folder, not in it: `keel down` removes that. */
export function saltFolder(): string {
  return join(dirname(findHome().folder), "salts");
}

export function assignmentName({ lab, salt }: Assignment): string {
  return `keel-salt-${lab}-${digest(salt).slice(0, 8)}.json`;
}

/** Looks in what was named, beside the roster, in the current folder and in keel's state folder, in that order. */
export function findAssignments({ salt = [], roster }: SaltSources): Assignment[] {
  const folders = [...(roster ? [dirname(roster)] : []), ".", saltFolder()].filter((folder) => existsSync(folder));
  const files = new Set([...salt, ...folders].flatMap(filesAt).map((file) => resolve(file)));
  return [...files].map(readAssignment);
}

function filesAt(path: string): string[] {
  return onFile(path, () => {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path).filter((name) => ASSIGNMENT_FILE.test(name));
    return names.sort().map((name) => join(path, name));
  });
}

function readAssignment(file: string): Assignment {
  const text = readText(file, MAX_TABLE_BYTES);
  try {
    const assignment: Assignment = JSON.parse(text);
    const texts = [assignment.lab, assignment.salt, ...assignment.students.map(({ number }) => number)];
    if (assignment.format === 1 && texts.every((each) => typeof each === "string" && each !== "")) return assignment;
  } catch {
    // Refused below, like any other file that is not a salt file.
  }
  throw new InputError(assignText.notASaltFile, { file });
}

/**
 * A lab counts as assigned for a whole class once anyone in it was given a sheet. Otherwise a practice sheet,
 * whose answers keel reveals, would earn full marks under a made-up number.
 */
export function saltsFor(assignments: readonly Assignment[], numbers: readonly string[], practice: boolean): Salts {
  const known = assignments.map(({ salt, students }) => ({
    salt,
    given: new Set(students.map(({ number }) => numberKey(number))),
  }));
  const used = practice ? [] : known.filter(({ given }) => numbers.some((number) => given.has(numberKey(number))));
  const all = known.map(({ salt }) => salt);
  if (used.length === 0) {
    const salts = [undefined, ...new Set(all)];
    return () => salts;
  }
  return (student = "") => {
    const own = used.filter(({ given }) => given.has(numberKey(student)));
    return [...new Set([...own, ...used, ...known].map(({ salt }) => salt))];
  };
}
