import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import iconv, { type Encoding } from "iconv-lite";
import { decodeText, encodingOf, readBytes } from "../files/read.ts";
import { replaceFile } from "../files/write.ts";
import { MAX_SHEET_BYTES } from "./read.ts";

/** Changes a sheet's text, whole or not at all, and keeps the encoding that the student's editor gave it. */
export function rewriteSheet(file: string, change: (text: string) => string): void {
  const bytes = readBytes(file, MAX_SHEET_BYTES);
  const options = { addBOM: getBOMEncoding(bytes) !== null };
  replaceFile(file, iconv.encode(change(decodeText(bytes)), encodingOf(bytes) as Encoding, options));
}
