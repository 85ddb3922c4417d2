import type { ExerciseResult, Note, SheetResult } from "../grading/result.ts";
import type { Concern } from "../messages/attention.ts";
import type { Text } from "../messages/text.ts";
import type { Enrolled } from "./roster/roster.ts";

export interface Person {
  /** The student number where there is one; else the platform's key, or the file that nobody owns. */
  id: string;
  number?: string;
  name?: string;
  enrolled?: Enrolled;
}

export function labelOf({ number, id }: Person): string {
  return number ?? id;
}

/** What the instructor wrote in the marks file. */
export interface HandMark {
  score?: number;
  comment?: string;
  /** keel's own mark, which `score` replaced. */
  computed: number | null;
  /** The answer has changed since it was marked. */
  stale: boolean;
}

export interface MarkedExercise extends ExerciseResult {
  byHand?: HandMark;
}

/** A submission, or the lack of one. */
export interface Row {
  file: string | null;
  lab: string | null;
  status: "graded" | "unreadable" | "superseded" | "missing";
  score: number | null;
  max: number | null;
  /** Why it is unreadable or superseded. */
  reason?: Text;
  /** Why a graded sheet has no total. */
  withheld?: Text;
  late?: boolean;
  byHand?: HandMark;
  versions?: SheetResult["versions"];
  notes: Note[];
  exercises: MarkedExercise[];
}

export interface Attention extends Concern {
  student: string | null;
  name: string | null;
  file: string | null;
}

/** All about one person. Records are written out one at a time, so that a class never has to fit in memory. */
export interface StudentRecord {
  person: Person;
  rows: Row[];
  /** For each lab of the run, the row whose score counts. Someone who is not on the roster may have none. */
  totals: (Row | undefined)[];
  attention: Attention[];
}

export function attentionFor(person: Person | undefined, file: string | null, concern: Concern): Attention {
  return { ...concern, student: person?.number ?? null, name: person?.name ?? null, file };
}

export type Standing = Row["status"] | "withheld" | "waiting" | "by-hand";

/** The status, with the reason why a graded sheet has no score. */
export function standingOf(row: Row): Standing {
  if (row.byHand?.score !== undefined) return "by-hand";
  if (row.status !== "graded" || row.score !== null) return row.status;
  return row.withheld ? "withheld" : "waiting";
}

export function roundMark(mark: number): number {
  return Math.round(mark * 100 + 1e-6) / 100;
}

export function scaled({ score, max }: Pick<Row, "score" | "max">, scale: number | undefined): number | null {
  return score === null || scale === undefined || !max ? score : roundMark((score * scale) / max);
}
