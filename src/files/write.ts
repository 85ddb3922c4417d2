import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { onFile } from "./read.ts";

/** Writes a file that must not exist yet. A failed write leaves nothing behind. */
export function createFile(file: string, content: string | Uint8Array): void {
  onFile(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    closeSync(openSync(file, "wx"));
    try {
      writeFileSync(file, content);
    } catch (error) {
      rmSync(file);
      throw error;
    }
  });
}

/** Replaces a file whole or not at all. */
export function replaceFile(file: string, content: string | Buffer, mode?: number): void {
  onFile(file, () => writeFileAtomic.sync(file, content, mode === undefined ? {} : { mode }));
}

/** Writes a report. It replaces an earlier one, known by the `signature` that both hold, and nothing else. */
export function writeReport(file: string, content: string, signature: string): void {
  const earlier = existsSync(file) ? onFile(file, () => readFileSync(file, "utf8")) : undefined;
  if (earlier === "" || earlier?.includes(signature)) replaceFile(file, content);
  else createFile(file, content);
}
