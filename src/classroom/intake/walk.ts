import { dirname, relative, resolve, sep } from "node:path";
import { decodeText } from "../../files/read.ts";
import { InputError, messageOf, type Problem } from "../../messages/errors.ts";
import { tooLarge } from "../../messages/files.ts";
import { intakeText } from "../../messages/intake.ts";
import { looksLikeSheet, MAX_SHEET_BYTES, readSheet } from "../../sheet/read.ts";
import { byText } from "../student.ts";
import { type Entry, holdsAClass, oneStudentsWork, unownedWork, WEIGHT } from "./entry.ts";
import { formatByContent, formatByName, isOfficePart, mayHoldSheets, weightByName, withoutClutter } from "./formats.ts";
import { type Bytes, diskItem, type FileItem, type Item, isFolder } from "./item.ts";
import { keepSheet } from "./kept-sheet.ts";
import { type Upload, uploadsIn } from "./layouts.ts";
import * as limits from "./limits.ts";
import { isZip, zipEntries, zipTree } from "./zip.ts";

/** Where the walk is. */
interface Place {
  path: string;
  folders: number;
  archives: number;
  spend?: limits.Spend;
  onSheet(): void;
}

/** Everything handed in at `paths`. `leaveOut` names the instructor's own files. */
export async function takeIn(paths: string[], leaveOut: string[], onSheet: () => void): Promise<Entry[]> {
  const full = [...new Map(paths.map((path) => [resolve(path), path]))];
  const named = new Set(full.map(([path]) => path));
  const own = new Set(leaveOut.map((path) => resolve(path)));
  let base = dirname(full[0]?.[0] ?? ".");
  for (const path of named)
    while (relative(base, path).startsWith(`..${sep}`) && base !== dirname(base)) base = dirname(base);
  const items = full
    .filter(([path]) => !own.has(path) && !named.has(dirname(path)))
    .map(([path, typed]) => ({ ...diskItem(typed, own), path: relative(base, path).replaceAll(sep, "/") }));
  return listing(items, { path: "", folders: 0, archives: 0, onSheet });
}

async function listing(all: (Item & { path?: string })[], place: Place): Promise<Entry[]> {
  const items = all.sort((a, b) => byText(a.path ?? a.name, b.path ?? b.name));
  const uploads = await uploadsIn(items);
  const entries: Entry[] = [];
  const owned = new Map<string, Entry[]>();
  for (const [index, item] of items.entries()) {
    if (uploads[index] === "metadata") continue;
    const path = item.path ?? `${place.path}/${item.name}`;
    const { found, isRepository, isContainer } = await visit(item, { ...place, path, folders: place.folders + 1 });
    // A repository that is named alone has no others to be told from, and may be the instructor's own.
    const isClone = isRepository && (place.folders > 0 || items.length > 1);
    const upload: Upload | undefined =
      uploads[index] ?? (isClone ? { owners: [{ platform: "repository", id: item.name }] } : undefined);
    if (upload && !holdsAClass(upload, found)) {
      const batch = path.slice(0, -item.name.length);
      const key = `${batch}${upload.owners.map(({ id }) => id)}`;
      const all = found.length > 0 ? found : [unreadable(path, intakeText.nothingInside, WEIGHT.other)];
      const others = owned.get(key) ?? [];
      for (const entry of all) others.push(Object.assign(entry, { upload, batch }));
      owned.set(key, others);
    } else {
      const kept = isContainer && (place.folders > 0 || isRepository) ? unownedWork(item.name, found) : found;
      for (const entry of kept) entries.push(entry);
      const isEmptySubmission = isContainer && kept.length === 0 && (!isFolder(item) || /\d{5}/.test(item.name));
      if (isEmptySubmission) entries.push(unreadable(path, intakeText.nothingInside, WEIGHT.document));
    }
  }
  return entries.concat([...owned.values()].flatMap((files) => withinLimit(oneStudentsWork(files))));
}

function withinLimit(entries: Entry[]): Entry[] {
  const [first] = entries;
  if (!first || entries.length <= limits.MAX_SHEETS_PER_SUBMISSION) return entries;
  const refusal = unreadable(first.file, intakeText.tooManyFiles(limits.MAX_SHEETS_PER_SUBMISSION), WEIGHT.sheet);
  return [{ ...refusal, upload: first.upload, batch: first.batch }];
}

interface Visit {
  found: Entry[];
  isContainer?: boolean;
  isRepository?: boolean;
}

/** Whatever goes wrong with one item becomes its row, and the batch goes on. */
async function visit(item: Item, place: Place): Promise<Visit> {
  try {
    if (!isFolder(item)) return await visitFile(item, place);
    if (place.folders > limits.MAX_FOLDER_DEPTH) throw new InputError(intakeText.tooDeep(limits.MAX_FOLDER_DEPTH));
    const children = item.children();
    const isRepository = children.some(({ name }) => name === ".git");
    return { found: await listing(withoutClutter(children), place), isContainer: true, isRepository };
  } catch (error) {
    if (error instanceof limits.Overspent) throw error;
    const known = error instanceof InputError;
    const problem = known ? error.problem : intakeText.ownFault(messageOf(error));
    const weight = problem === intakeText.link ? weightByName(item.name) : WEIGHT.sheet;
    return { found: [unreadable(place.path, problem, weight, known ? error.place?.line : undefined)] };
  }
}

async function visitFile(item: FileItem, place: Place): Promise<Visit> {
  const { name, time } = item;
  const refuse = (problem: Problem, weight: number): Visit => ({ found: [unreadable(place.path, problem, weight)] });
  const size = item.size();
  if (size > MAX_SHEET_BYTES) {
    const asZip = await item.inPieces?.(async (bytes) => (isZip(bytes) ? visitZip(item, bytes, place) : undefined));
    if (asZip) return asZip;
    if (!/\.zip$/i.test(name)) {
      return refuse(
        formatByName(name) ?? tooLarge(MAX_SHEET_BYTES),
        mayHoldSheets(name) ? WEIGHT.sheet : weightByName(name),
      );
    }
    if (size > limits.MAX_INNER_ARCHIVE_BYTES)
      throw new InputError(intakeText.largeArchive(limits.MAX_INNER_ARCHIVE_BYTES / 2 ** 20));
  }
  const bytes = item.read();
  if (isZip(bytes)) return visitZip(item, bytes, place);
  if (size > MAX_SHEET_BYTES) throw new InputError(formatByContent(bytes) ?? intakeText.damaged);
  const format = formatByContent(bytes);
  const text = format ? "" : decodeText(bytes);
  if (looksLikeSheet(text)) {
    place.onSheet();
    return { found: [{ file: place.path, time, sheet: keepSheet(readSheet(text, "")) }] };
  }
  if (!format && text.trim() === "") return refuse(intakeText.empty, weightByName(name));
  if (/\.(zip|rar|7z)$/i.test(name)) return refuse(format ?? formatByName(name) ?? intakeText.damaged, WEIGHT.sheet);
  return refuse(format ?? formatByName(name) ?? intakeText.notASheet, format ? WEIGHT.document : weightByName(name));
}

async function visitZip(item: FileItem, bytes: Bytes, place: Place): Promise<Visit> {
  if (place.archives >= limits.MAX_ARCHIVE_DEPTH) throw new InputError(intakeText.tooDeep(limits.MAX_ARCHIVE_DEPTH));
  const spend = limits.budget(bytes.length, place.spend);
  try {
    const files = await zipEntries(bytes, spend);
    if (files.some(({ name }) => isOfficePart(name))) {
      return {
        found: [unreadable(place.path, formatByName(item.name) ?? intakeText.format("Office"), WEIGHT.document)],
      };
    }
    spend(files.length * limits.ENTRY_COST);
    const children = zipTree(files);
    const found = await listing(withoutClutter(children), { ...place, archives: place.archives + 1, spend });
    return { found, isContainer: true };
  } catch (error) {
    throw error instanceof limits.Overspent && error.spend === spend ? new InputError(error.problem) : error;
  }
}

function unreadable(file: string, problem: Problem, weight: number, line?: number): Entry {
  return { file, time: 0, problem, weight, line };
}
