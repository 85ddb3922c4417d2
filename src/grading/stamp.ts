import { hash, randomBytes } from "node:crypto";
import type { Grader } from "../course/grader.ts";
import type { Sheet } from "../sheet/read.ts";
import { type Draw, identityOf } from "./draw.ts";
import type { Withheld } from "./result.ts";

// A stamp is `practice-GGGGGGGG-NNNNNN-SSSSSS-CC`: digests of what the grader asks, of the student's number,
// of the salt with that number, and of the stamp itself.
const STAMP = /^((practice|assigned)-([\da-f]{8})-([\da-f]{6})-([\da-f]{6}))-([\da-f]{2})$/;

/** Too many bits to guess, however many sheets one has seen. */
export function newSalt(): string {
  return randomBytes(16).toString("hex");
}

export function isAssigned({ stamp }: Sheet): boolean {
  return stamp?.toLowerCase().startsWith("assigned") ?? false;
}

export function stampFor({ asks }: Grader, { student, salt }: Draw): string {
  const identity = identityOf(student);
  const marks = `${digest(identity, 6)}-${digest(`${salt ?? ""}\n${identity}`, 6)}`;
  const body = `${salt ? "assigned" : "practice"}-${asks}-${marks}`;
  return `${body}-${digest(body, 2)}`;
}

/** Why a stamp is not that of this draw. With `ignoreSalt`, only what can be told without the salt. */
export function stampFault(
  stamp: string,
  grader: Grader,
  draw: Draw,
  ignoreSalt: boolean = false,
): Withheld["reason"] | undefined {
  const expected = stampFor(grader, draw);
  if (stamp === expected) return undefined;
  const [, body = "", purpose, asks, student, salt, sum] = STAMP.exec(stamp.toLowerCase()) ?? [];
  const [, , , , rightStudent, rightSalt] = STAMP.exec(expected) ?? [];
  if (sum !== digest(body, 2)) return "stamp-damaged";
  if (asks !== grader.asks) return "grader-changed";
  if (student !== rightStudent) return "another-student";
  if (ignoreSalt || salt === rightSalt) return undefined;
  if (purpose === "practice") return "not-assigned";
  return draw.salt ? "salt-wrong" : "salt-missing";
}

function digest(text: string, length: number): string {
  return hash("sha256", `stamp\n${text}`).slice(0, length);
}
