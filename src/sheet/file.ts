import { readdirSync, statSync } from "node:fs";
import { onFile, readText } from "../files/read.ts";
import { InputError } from "../messages/errors.ts";
import { sheetText } from "../messages/sheet.ts";
import { looksLikeSheet, MAX_SHEET_BYTES } from "./read.ts";

/** The file that was named, or else the one sheet in the current folder. */
export function sheetFile(named: string | undefined): string {
  if (named !== undefined) return named;
  const isSheet = (name: string): boolean => {
    const stats = /\.(?:ya?ml|txt)$/i.test(name) ? statSync(name, { throwIfNoEntry: false }) : undefined;
    return Boolean(stats?.isFile() && stats.size <= MAX_SHEET_BYTES && looksLikeSheet(readText(name, MAX_SHEET_BYTES)));
  };
  const [only, ...others] = onFile(".", () => readdirSync(".").filter(isSheet).sort());
  if (only === undefined) throw new InputError(sheetText.noneHere);
  if (others.length > 0) throw new InputError(sheetText.severalHere([only, ...others]));
  return only;
}
