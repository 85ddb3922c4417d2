import { extname } from "node:path";
import type { Problem } from "../../messages/errors.ts";
import { intakeText } from "../../messages/intake.ts";
import { ASSIGNMENT_FILE, isOutput, STATE_FOLDER } from "../own-files.ts";
import { WEIGHT } from "./entry.ts";
import type { Item } from "./item.ts";

/** What students hand in instead of a sheet: a name, the extensions, and how the bytes begin. */
type Format = [name: string, extensions: RegExp, start?: RegExp];

const ARCHIVES: Format[] = [
  ["rar", /^\.rar$/, /^52617221/],
  ["7z", /^\.7z$/, /^377abcaf/],
  ["tar, gzip", /^\.(tar|t?gz|xz|bz2)$/, /^1f8b/],
];

const DOCUMENTS: Format[] = [
  ["Word", /^\.(docx?|wps|odt|pages)$/, /^d0cf11e0/],
  ["RTF", /^\.rtf$/, /^7b5c7274/],
  ["Excel", /^\.(xlsx?|et|ods)$/],
  ["PowerPoint", /^\.pptx?$/],
  ["PDF", /^\.pdf$/, /^25504446/],
  ["PNG", /^\.png$/, /^89504e47/],
  ["JPEG", /^\.jpe?g$/, /^ffd8ff/],
  ["HTML", /^\.html?$/],
];

function among(formats: Format[], matches: (format: Format) => boolean | undefined): string | undefined {
  return formats.find(matches)?.[0];
}

function problemFor(matches: (format: Format) => boolean | undefined): Problem | undefined {
  const archive = among(ARCHIVES, matches);
  if (archive) return intakeText.otherArchive(archive);
  const document = among(DOCUMENTS, matches);
  return document ? intakeText.format(document) : undefined;
}

export function formatByName(name: string): Problem | undefined {
  const extension = extname(name).toLowerCase();
  return problemFor(([, extensions]) => extensions.test(extension));
}

export function formatByContent(bytes: Buffer): Problem | undefined {
  const hex = bytes.toString("hex", 0, 4);
  return problemFor(([, , start]) => start?.test(hex));
}

/** Office documents are zips too. */
export function isOfficePart(path: string): boolean {
  return path === "[Content_Types].xml" || path === "word/document.xml" || path === "META-INF/manifest.xml";
}

export function mayHoldSheets(name: string): boolean {
  return /\.(ya?ml|zip|rar|7z)$/i.test(name);
}

export function weightByName(name: string): number {
  return formatByName(name) || mayHoldSheets(name) || /\.ya?ml\.txt$/i.test(name) ? WEIGHT.document : WEIGHT.other;
}

/** What systems, editors and tools leave beside a student's work. */
const CLUTTER =
  /^(?:\.(?:git|github|gitignore|gitattributes|gitkeep|svn|idea|vscode|history|venv|DS_Store|ipynb_checkpoints)|node_modules|site-packages|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|\._.*|~\$.*|\..*\.sw[op]|\.~lock\..*)$/;

/** Leaves out clutter, and keel's own results where they lie among the submissions. */
export function withoutClutter(items: Item[]): Item[] {
  const holdsResults = items.some(({ name }) => name === STATE_FOLDER);
  return items.filter(
    ({ name }) => !CLUTTER.test(name) && !ASSIGNMENT_FILE.test(name) && !(holdsResults && isOutput(name)),
  );
}
