import { isUtf8 } from "node:buffer";
import { type Entry, getFileNameLowLevel } from "yauzl";

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const GB18030 = new TextDecoder("gb18030");

/** Some GBK names are valid UTF-8 by chance, and then read as a jumble of these: 郑伟 gives a Hebrew accent and ΰ. */
const JUMBLE = /[\u0180-\u02ff\u0370-\u07ff]/;
const REAL_WORD = /\p{Script=Cyrillic}{4}|\p{Script=Greek}{4}|\p{Script=Arabic}{4}|[\u0800-\uffff]/u;

/** The name's text where the entry states its encoding, and else its bytes. */
export function statedName({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string | Buffer {
  if (flags & UTF8_FLAG) return fileNameRaw.toString();
  if (!extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)) return fileNameRaw;
  const named = getFileNameLowLevel(flags, fileNameRaw, extraFields, true);
  // A field left from before a rename is ignored.
  return named === getFileNameLowLevel(flags, fileNameRaw, [], true) ? fileNameRaw : named;
}

/** One encoding is chosen for all the names of an archive that state none. */
export function decodeNames(names: readonly (string | Buffer)[]): string[] {
  const unstated = Buffer.concat(names.filter((name) => typeof name !== "string"));
  const text = unstated.toString();
  const utf8 = isUtf8(unstated) && (!JUMBLE.test(text) || REAL_WORD.test(text));
  return names.map((name) => (typeof name === "string" || utf8 ? name.toString() : GB18030.decode(name)));
}
