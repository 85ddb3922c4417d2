import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../messages/errors.ts";
import { fileProblem, tooLarge } from "../messages/files.ts";

/** Runs file work, and turns what the operating system refuses into an error for the user. */
export function onFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code && syscall ? new InputError(fileProblem(code), { file }) : error;
  }
}

export function readBytes(file: string, maxBytes: number): Buffer {
  return onFile(file, () => {
    if (statSync(file).size > maxBytes) throw new InputError(tooLarge(maxBytes), { file });
    return readFileSync(file);
  });
}

/** The encodings that keel's users save text in. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? "utf-8" : "gb18030");
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function readText(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes));
}
