import { InputError } from "../../messages/errors.ts";
import { intakeText } from "../../messages/intake.ts";

/** Told of a size before that much is unpacked; it throws to refuse. */
export type Spend = (bytes: number) => void;

const MIB = 2 ** 20;

export const MAX_INNER_ARCHIVE_BYTES: number = 512 * MIB;
export const MAX_ARCHIVE_ENTRIES = 500_000;
export const MAX_ARCHIVE_DEPTH = 5;
export const MAX_FOLDER_DEPTH = 100;
export const MAX_SHEETS_PER_SUBMISSION = 100;

/** Listing an entry counts as unpacking this much, so that countless empty files are a bomb too. */
export const ENTRY_COST = 512;

/** Ends the reading of the archive whose budget ran out, however deep inside it the reader is. */
export class Overspent extends InputError {
  readonly spend: Spend;

  constructor(spend: Spend, bytes: number) {
    super(intakeText.bomb(Math.round(bytes / MIB)));
    this.spend = spend;
  }
}

/** What an archive may unpack to, with the archives inside it. The outermost holds a class, and so gets more. */
export function budget(archiveBytes: number, outer: Spend | undefined): Spend {
  const total = (outer ? 64 : 4096) * MIB + 50 * archiveBytes;
  let left = total;
  const spend: Spend = (bytes) => {
    left -= bytes;
    if (left < 0) throw new Overspent(spend, total);
    outer?.(bytes);
  };
  return spend;
}
