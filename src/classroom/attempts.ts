import { posix } from "node:path";
import type { Claim } from "./identity/claim.ts";
import type { Row } from "./record.ts";
import { byText } from "./student.ts";

export interface Attempt {
  claim: Claim;
  row: Row;
}

/** The documented rule, most telling first. A score plays no part in it. */
const PREFERENCES: ((attempt: Attempt) => number)[] = [
  ({ claim }) => Number(!claim.disputed),
  ({ claim }) => Number(claim.entry.upload !== undefined),
  ({ claim }) => Number(!claim.concerns.some(({ kind }) => kind === "mismatch")),
  ({ row }) => Number(!isBlank(row)),
  ({ claim }) => claim.entry.upload?.sequence ?? 0,
  ({ claim }) => Number(!/(?:~|\.bak|\.orig|\.old)$/i.test(claim.entry.file)),
  ({ claim }) => claim.entry.time,
  ({ claim }) => Number(/(?:[(（]|-)(\d{1,2})[)）]?(?:\.\w+)*$/.exec(posix.basename(claim.entry.file))?.[1] ?? 0),
];

/** The attempt that counts comes first. */
export function rankAttempts(attempts: Attempt[]): Attempt[] {
  return attempts.sort((a, b) => {
    const deciding = PREFERENCES.find((rank) => rank(a) !== rank(b));
    return deciding ? deciding(b) - deciding(a) : byText(b.claim.entry.file, a.claim.entry.file);
  });
}

export function isBlank({ exercises }: Row): boolean {
  return exercises.length > 0 && exercises.every(({ status }) => status === "blank");
}
