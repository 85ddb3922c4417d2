import type { Problem } from "../../messages/errors.ts";
import { numberKey, numbersIn } from "../student.ts";
import type { KeptSheet } from "./kept-sheet.ts";
import type { Upload } from "./layouts.ts";

/** How likely it is that something unreadable holds a student's answers. */
export const WEIGHT = { other: 0, document: 1, sheet: 2 } as const;

/** A sheet, or something handed in that is not one. */
export type Entry = {
  /** From the paths that were named, through any archives, with forward slashes. */
  file: string;
  time: number;
  upload?: Upload;
  /** The folder that the upload was found in. One student has one upload in it. */
  batch?: string;
} & (
  | { sheet: KeptSheet; problem?: undefined }
  | { sheet?: undefined; problem: Problem; line?: number; weight: number }
);

export function weightOf(entry: Entry): number {
  return entry.sheet ? WEIGHT.sheet : entry.weight;
}

export function typedNumbers(entries: readonly Entry[]): string[] {
  const numbers = new Map<string, string>();
  for (const { sheet } of entries) if (sheet?.student) numbers.set(numberKey(sheet.student), sheet.student);
  return [...numbers.values()];
}

/** Of one student's files, those that are or may hide sheets; failing those, the likeliest one. */
export function oneStudentsWork(entries: readonly Entry[]): Entry[] {
  const sheets = entries.filter((entry) => weightOf(entry) === WEIGHT.sheet);
  return sheets.length > 0 ? sheets : entries.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, 1);
}

/** What deserves a row in a folder that no platform gives an owner. It may be one student's or a class's. */
export function unownedWork(folder: string, entries: Entry[]): Entry[] {
  const numbers = typedNumbers(entries);
  if (numbers.length > 1 || entries.some(({ upload }) => upload)) return entries;
  const name = entries.find(({ sheet }) => sheet?.name)?.sheet?.name;
  if ([numbers[0], name].some((mark) => mark && folder.includes(mark))) return oneStudentsWork(entries);
  const isNumbered = (file: string): boolean => numbersIn(file.slice(file.lastIndexOf("/"))).length > 0;
  const kept = entries.filter((entry) => weightOf(entry) > WEIGHT.other || isNumbered(entry.file));
  return kept.length > 0 ? kept : oneStudentsWork(entries);
}

/** A name like `20260105-final`, or a Git repository, can also be the instructor's folder of a whole class. */
export function holdsAClass({ owners: [owner] }: Upload, entries: readonly Entry[]): boolean {
  if (owner?.platform !== "chaoxing" && owner?.platform !== "repository") return false;
  const inner = entries.flatMap(({ upload }) => upload?.owners.map(({ id }) => id) ?? []);
  const students = [typedNumbers(entries), inner].map((ids) => new Set(ids.map(numberKey)));
  if (students.some((ids) => ids.has(numberKey(owner.id)))) return false;
  return students.some(({ size }) => size > (owner.platform === "repository" ? 2 : 1));
}
