import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { courseFiles, type Kind, MAX_COURSE_FILE_BYTES, type Parser, precompiledPath } from "../course/folder.ts";
import { readText } from "../files/read.ts";

/** Stores each shipped lab and grader as its parser returns it. See `loadCourseFile`. */
export async function precompileCourse(): Promise<void> {
  mkdirSync("dist/course", { recursive: true });
  for (const kind of ["lab", "grader"] satisfies Kind[]) {
    if (!existsSync(`${kind}s`)) continue;
    const { parse }: { parse: Parser<unknown> } = await import(`../course/${kind}-schema.ts`);
    for (const file of courseFiles(kind).values()) {
      const source = readText(file, MAX_COURSE_FILE_BYTES);
      writeFileSync(precompiledPath(kind, file), JSON.stringify({ source, value: parse(source, relative(".", file)) }));
    }
  }
}
