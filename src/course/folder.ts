import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { KEEL_ROOT } from "../files/installation.ts";
import { onFile, readText } from "../files/read.ts";
import { courseText } from "../messages/cli.ts";
import { InputError } from "../messages/errors.ts";

export type Kind = "lab" | "grader";

/** Reads one file of a course. Its result must be plain JSON, since the build stores it. */
export type Parser<T> = (text: string, file: string) => T;

export const MAX_COURSE_FILE_BYTES = 2 ** 20;

/** `1`, `01` and `Lab01` name the same lab. */
export function normaliseId(id: string): string {
  const digits = /^(?:lab)?[\s_-]*(\d+)$/i.exec(id.trim())?.[1];
  return digits ? String(Number(digits)).padStart(2, "0") : id.trim().toLowerCase();
}

/** The files of `labs/` or `graders/` by id, which is a file's name up to its first hyphen or dot. */
export function courseFiles(kind: Kind, course: string = KEEL_ROOT): Map<string, string> {
  const folder = join(course, `${kind}s`);
  const files = new Map<string, string>();
  for (const name of onFile(folder, () => readdirSync(folder)).sort()) {
    if (!/^[^.].*\.ya?ml$/i.test(name)) continue;
    const id = normaliseId(name.replace(/[-.].*/, ""));
    const other = files.get(id);
    if (other) throw new InputError(courseText.twice(id, basename(other)), { file: join(folder, name) });
    files.set(id, join(folder, name));
  }
  return files;
}

export function courseFile(kind: Kind, id: string, course?: string): string {
  const files = courseFiles(kind, course);
  const file = files.get(normaliseId(id));
  if (!file) throw new InputError(courseText.unknown(kind, id, [...files.keys()]));
  return file;
}

export function precompiledPath(kind: Kind, file: string): string {
  return join(KEEL_ROOT, "dist", "course", `${kind}-${basename(file)}.json`);
}

/** Loading a parser takes longer than a whole lab, so a shipped file that is unchanged is read as the build left it. */
export async function loadCourseFile<T>(kind: Kind, file: string, parser: () => Promise<Parser<T>>): Promise<T> {
  const source = readText(file, MAX_COURSE_FILE_BYTES);
  const path = precompiledPath(kind, file);
  const built: { source: string; value: T } | undefined = existsSync(path)
    ? JSON.parse(readFileSync(path, "utf8"))
    : undefined;
  return built?.source === source ? built.value : (await parser())(source, file);
}
