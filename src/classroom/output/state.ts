import { closeSync, existsSync, lstatSync, openSync, readFileSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { onFile } from "../../files/read.ts";
import type { Memory } from "../marks/history.ts";

/** `.keel/state.json` in the output folder. It holds no marks, so losing it loses no work. */
export interface State {
  format: 1;
  files: [name: string, checksums: string[]][];
  memory?: Memory;
}

/** A damaged state counts as none: keel then takes no file for its own. */
export function readState(file: string): State | undefined {
  if (!existsSync(file)) return undefined;
  const text = onFile(file, () => readFileSync(file, "utf8"));
  try {
    const state: State = JSON.parse(text);
    const { totals = {}, marked = {} } = state.memory ?? {};
    const isWhole = state.files.every(([, sums]) => Array.isArray(sums)) && Object.values(totals).every(Array.isArray);
    return state.format === 1 && isWhole ? { ...state, memory: { totals, marked } } : undefined;
  } catch {
    return undefined;
  }
}

export function checksumOf(bytes: Uint8Array): string {
  return `${bytes.length}-${crc32(bytes)}`;
}

const PIECE = Buffer.allocUnsafe(2 ** 20);

/** Undefined when nothing is there. A link or a folder has a checksum that no file of keel's has. */
export function checksumOfFile(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats && "not a file";
  const file = onFile(path, () => openSync(path, "r"));
  let [checksum, length] = [0, 0];
  for (let read = readSync(file, PIECE); read > 0; read = readSync(file, PIECE)) {
    [checksum, length] = [crc32(PIECE.subarray(0, read), checksum), length + read];
  }
  closeSync(file);
  return `${length}-${checksum}`;
}
