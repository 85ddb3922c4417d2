import { type Zippable, zipSync } from "fflate";
import type { PackedFile } from "../../files/distribution.ts";

/** A zip stores local time, so a local date gives the same bytes in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1, 12);
const UNIX = 3;

/** The same files always give the same zip. One that starts with `#!` is marked executable. */
export function zipFiles(files: readonly PackedFile[], level: 1 | 6 = 6): Uint8Array {
  const entries: Zippable = {};
  for (const { path, bytes } of files) {
    const mode = bytes.toString("latin1", 0, 2) === "#!" ? 0o100755 : 0o100644;
    entries[path] = [bytes, { os: UNIX, attrs: mode * 2 ** 16 }];
  }
  return zipSync(entries, { level, mtime: FIXED_TIME });
}
