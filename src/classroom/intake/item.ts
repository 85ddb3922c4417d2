import {
  closeSync,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, resolve, sep } from "node:path";
import { decodeText, onFile } from "../../files/read.ts";
import { InputError, type Problem } from "../../messages/errors.ts";
import { intakeText } from "../../messages/intake.ts";

/** A file or folder, on disk or in an archive. Whatever cannot be read throws an `InputError` when it is asked for. */
export type Item = FileItem | FolderItem;

export interface FileItem {
  name: string;
  /** As an archive records it, in a form that sorts. Times on disk change with every copy, so they are 0. */
  time: number;
  size(): number;
  read(): Buffer;
  /** A file on disk can be read a piece at a time, for as long as `use` runs. */
  inPieces?<T>(use: (bytes: Bytes) => Promise<T>): Promise<T>;
}

/** A buffer, or a file that stands in for one. */
export interface Bytes {
  length: number;
  subarray(start: number, end: number): Buffer;
}

export interface FolderItem {
  name: string;
  children(): Item[];
}

export function isFolder(item: Item): item is FolderItem {
  return "children" in item;
}

export function refusedItem(name: string, problem: Problem): FileItem {
  const refuse = (): never => {
    throw new InputError(problem);
  };
  return { name, time: 0, size: refuse, read: refuse };
}

/** A path that the user named. Only here is a link followed. `leaveOut` holds absolute paths. */
export function diskItem(path: string, leaveOut: ReadonlySet<string>): Item {
  const full = resolve(path);
  const stats = onFile(path, () => statSync(full));
  return itemAt(Buffer.from(full), basename(full), stats, leaveOut);
}

/** Paths stay bytes, because `unzip` leaves GBK names on disk as they are. */
function itemAt(path: Buffer, name: string, kind: Stats | Dirent<Buffer>, leaveOut: ReadonlySet<string>): Item {
  if (kind.isFile()) {
    return {
      name,
      time: 0,
      size: () => onFile(name, () => statSync(path).size),
      read: () => onFile(name, () => readFileSync(path)),
      inPieces: (use) =>
        withFile(
          onFile(name, () => openSync(path, "r")),
          use,
        ),
    };
  }
  if (!kind.isDirectory()) return refusedItem(name, intakeText.link);
  const children = (): Item[] => {
    const prefix = Buffer.concat([path, Buffer.from(sep)]);
    return onFile(name, () => readdirSync(path, { withFileTypes: true, encoding: "buffer" })).flatMap((entry) => {
      const child = Buffer.concat([prefix, entry.name]);
      return leaveOut.has(child.toString()) ? [] : [itemAt(child, decodeText(entry.name), entry, leaveOut)];
    });
  };
  return { name, children };
}

async function withFile<T>(file: number, use: (bytes: Bytes) => Promise<T>): Promise<T> {
  const { size } = fstatSync(file);
  const subarray = (start: number, end: number): Buffer => {
    const piece = Buffer.allocUnsafe(Math.max(0, Math.min(end, size) - start));
    return piece.subarray(0, readSync(file, piece, 0, piece.length, start));
  };
  try {
    return await use({ length: size, subarray });
  } finally {
    closeSync(file);
  }
}
