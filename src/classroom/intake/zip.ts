import { crc32, inflateRawSync } from "node:zlib";
import { type Entry, fromRandomAccessReaderPromise, RandomAccessReader } from "yauzl";
import { InputError, type Problem } from "../../messages/errors.ts";
import { intakeText } from "../../messages/intake.ts";
import { type Bytes, type FileItem, type Item, refusedItem } from "./item.ts";
import { MAX_ARCHIVE_ENTRIES, MAX_FOLDER_DEPTH, type Spend } from "./limits.ts";
import { decodeNames, statedName } from "./zip-names.ts";

const [STORED, DEFLATED] = [0, 8];
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
const LOCAL_HEADER_BYTES = 30;

export function isZip(bytes: Bytes): boolean {
  return ["504b0304", "504b0506"].includes(bytes.subarray(0, 4).toString("hex"));
}

class Reader extends RandomAccessReader {
  constructor(private readonly bytes: Bytes) {
    super();
  }

  override read(
    into: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null) => void,
  ): void {
    try {
      const copied = this.bytes.subarray(position, position + length).copy(into, offset);
      process.nextTick(done, copied < length ? new RangeError("The zip ends early") : null);
    } catch (error) {
      process.nextTick(done, error);
    }
  }

  override close(done: (error: Error | null) => void): void {
    done(null);
  }
}

/** The entries of a zip, each named by its whole path. Nothing is unpacked until it is read. */
export async function zipEntries(bytes: Bytes, spend: Spend): Promise<FileItem[]> {
  const names: (string | Buffer)[] = [];
  const files: FileItem[] = [];
  try {
    const zip = await fromRandomAccessReaderPromise(new Reader(bytes), bytes.length, {
      lazyEntries: true,
      decodeStrings: false,
      validateEntrySizes: false,
    });
    if (zip.entryCount > MAX_ARCHIVE_ENTRIES) throw new InputError(intakeText.tooManyFiles(MAX_ARCHIVE_ENTRIES));
    for await (const entry of zip.eachEntry()) {
      names.push(statedName(entry));
      const problem = problemOf(entry);
      files.push(problem ? refusedItem("", problem) : fileOf(entry, bytes, spend));
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(intakeText.damaged);
  }
  // Separators come after decoding: the second byte of a GBK character can be a backslash.
  const paths = decodeNames(names).map((name) => name.replaceAll("\\", "/"));
  return files.map((file, index) => Object.assign(file, { name: paths[index] }));
}

function problemOf(entry: Entry): Problem | undefined {
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK) return intakeText.link;
  if (entry.isEncrypted()) return intakeText.encrypted;
  return [STORED, DEFLATED].includes(entry.compressionMethod) ? undefined : intakeText.otherArchive("zip");
}

/** yauzl's streams cost more for each entry than grading a sheet does, so the data is inflated in one call. */
function fileOf(entry: Entry, zip: Bytes, spend: Spend): FileItem {
  const { relativeOffsetOfLocalHeader: header, compressedSize, uncompressedSize, compressionMethod } = entry;
  const checksum = entry.crc32;
  const unpack = (): Buffer | undefined => {
    try {
      const local = zip.subarray(header, header + LOCAL_HEADER_BYTES);
      const start = header + LOCAL_HEADER_BYTES + local.readUInt16LE(26) + local.readUInt16LE(28);
      const packed = zip.subarray(start, start + compressedSize);
      if (compressionMethod === STORED || compressedSize === 0) return packed;
      return inflateRawSync(packed, { maxOutputLength: uncompressedSize + 1, chunkSize: uncompressedSize + 64 });
    } catch {
      return undefined;
    }
  };
  const read = (): Buffer => {
    spend(Math.max(compressedSize, uncompressedSize));
    const bytes = unpack();
    if (bytes?.length !== uncompressedSize || crc32(bytes) !== checksum) throw new InputError(intakeText.damaged);
    return bytes;
  };
  const time = entry.lastModFileDate * 2 ** 16 + entry.lastModFileTime;
  return { name: "", time, size: () => uncompressedSize, read };
}

/** Sorts entries into the folders that their paths name. */
export function zipTree(entries: readonly FileItem[]): Item[] {
  const root: Item[] = [];
  const folders = new Map<string, Item[]>([["", root]]);
  const folderAt = (path: string): Item[] => {
    const known = folders.get(path);
    if (known) return known;
    const children: Item[] = [];
    const slash = path.lastIndexOf("/");
    folderAt(path.slice(0, Math.max(0, slash))).push({ name: path.slice(slash + 1), children: () => children });
    folders.set(path, children);
    return children;
  };
  for (const entry of entries) {
    const parts = entry.name.split("/").filter((part) => part !== "" && part !== ".");
    if (/^(\/.|[a-z]:\/)/i.test(entry.name) || parts.includes("..")) {
      root.push(refusedItem(entry.name, intakeText.escapingPath));
    } else if (parts.length > MAX_FOLDER_DEPTH) {
      root.push(refusedItem(`${parts[0]}/…`, intakeText.tooDeep(MAX_FOLDER_DEPTH)));
    } else if (entry.name.endsWith("/")) {
      folderAt(parts.join("/"));
    } else {
      folderAt(parts.slice(0, -1).join("/")).push({ ...entry, name: parts.at(-1) ?? "" });
    }
  }
  return root;
}
