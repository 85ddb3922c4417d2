import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { KEEL_ROOT } from "./installation.ts";
import { onFile } from "./read.ts";

export interface PackedFile {
  /** Relative, with forward slashes on every system. */
  path: string;
  bytes: Buffer;
}

/** The files at or below `path` in `root`, in a fixed order. */
function filesBelow(root: string, path: string): PackedFile[] {
  const full = join(root, path);
  return onFile(full, () =>
    statSync(full).isDirectory()
      ? readdirSync(full)
          .sort()
          .flatMap((name) => filesBelow(root, `${path}/${name}`))
      : [{ path, bytes: readFileSync(full) }],
  );
}

/** All that keel needs besides Node, with `course` in place of its own. Unpacked, it runs as `node dist/cli/keel.js`. */
export function distributionFiles(course: string = KEEL_ROOT): PackedFile[] {
  const program = ["dist", "package.json", "LICENSE"].flatMap((path) => filesBelow(KEEL_ROOT, path));
  const folders = ["labs", "graders"].filter((path) => existsSync(join(course, path)));
  // A course's folders may also hold the instructor's notes.
  const lessons = folders
    .flatMap((path) => filesBelow(course, path))
    .filter(({ path }) => /^\w+\/[^/.][^/]*\.ya?ml$/i.test(path));
  return [...program, ...lessons];
}
