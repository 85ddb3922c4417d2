import type { Exercise } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import type { Table } from "../engine/values.ts";
import type { Text } from "../messages/text.ts";

export type Status = "correct" | "partial" | "wrong" | "blank" | "invalid" | "manual";

/** A mistaken rule that gives the student's answer, and the experiment that refutes it. */
export interface Diagnosis {
  id: string;
  text: Text;
  lab: string;
  experiment: string;
}

/** A shortest message that a design routes wrongly. */
export interface Counterexample {
  key: string;
  headers?: Table;
}

/** Something on the sheet that the student should know about, such as a misspelt name. */
export interface Note {
  line: number;
  text: Text;
}

export interface ExerciseResult {
  id: string;
  kind: Exercise["kind"];
  status: Status;
  /** Null while prose that carries points waits for a mark. */
  score: number | null;
  max: number;
  /** Absent when the sheet does not hold the exercise. */
  line?: number;
  /** As typed. */
  answer: string;
  feedback: Text;
  counterexample?: Counterexample;
  diagnosis?: Diagnosis;
}

/** Why a sheet has no total: it holds other questions than those it would be marked against. */
export interface Withheld {
  reason:
    | "grader-changed"
    | "salt-missing"
    | "salt-wrong"
    | "not-assigned"
    | "another-student"
    | "no-student"
    | "stamp-damaged";
  text: Text;
}

export interface SheetResult {
  lab: string;
  student: string;
  /** Null when it is withheld, or waits for a mark. */
  score: number | null;
  max: number;
  versions: { keel: string; rabbitmq: string; grader: string };
  withheld?: Withheld;
  notes: Note[];
  /** Empty when the total is withheld. */
  exercises: ExerciseResult[];
}

/** What the judge of one kind of exercise finds. */
export interface Judgement extends Pick<ExerciseResult, "status" | "feedback" | "counterexample" | "diagnosis"> {
  /** None unless given. */
  score?: number;
  notes?: Note[];
}

export interface Context {
  rules: Rules;
  /** Feedback for someone who is still working: it never names what is missing from the answer. */
  discreet: boolean;
}
