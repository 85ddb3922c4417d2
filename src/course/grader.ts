import type { Step } from "../engine/steps.ts";
import type { Topology } from "../engine/topology.ts";
import type { Table } from "../engine/values.ts";
import type { Text } from "../messages/text.ts";
import { courseFile, courseFiles, loadCourseFile, normaliseId } from "./folder.ts";

/** Steps to run, and what to look at afterwards. */
export interface Trial {
  steps: Step[];
  /** Queues, consumers and outcomes. */
  ask: string[];
  /** What a message is known by. */
  by: "key" | "body";
  compare: "set" | "copies" | "order";
}

/** A topic pattern, any of several sets, or a set made of others. */
export type Messages =
  string | Messages[] | { key: string } | { headers: Table } | { all: Messages[] } | { not: Messages };

/** Of the messages published to `from`, those that `queue` must get and those that it must not. */
export interface Requirement {
  from: string;
  queue: string;
  must: Messages;
  never: Messages;
}

interface Common {
  id: string;
  points: number;
  title: Text;
  prompt: Text;
  hint: Text;
  explanation: Text;
  /** The words that each placeholder is drawn from. Empty for an exercise that is the same for everyone. */
  draw: Record<string, string[]>;
}

export interface Predict extends Common, Trial {
  kind: "predict";
  /** Each student sees the messages and the rows in an order of their own. */
  shuffle: boolean;
}

export interface Design extends Common {
  kind: "design" | "repair";
  /** What is there already and cannot be changed. */
  given: Topology;
  /** Set when the answer is nothing but bindings between these two. */
  between?: { source: string; queue: string };
  /** What a repair starts from. */
  broken?: Topology;
  changes?: number;
  require: Requirement[];
  /** Each must turn out as it does for the solution. */
  scenarios: (Trial & { title: Text })[];
  solution: Topology;
}

export interface Witness extends Common {
  kind: "witness";
  given: Topology;
  from: string;
  gives: "key" | "headers";
  reaches: string[];
  misses: string[];
}

export interface Option {
  text: Text;
  correct?: boolean;
  /** The misconception that makes a stated option look the other way. */
  mistake?: string;
  /** True when these steps, after the exercise's own, leave `is` in the one row asked about. */
  when?: Trial & { is: string[] };
}

export interface Choice extends Common {
  kind: "choice";
  steps: Step[];
  options: Option[];
}

export interface Explain extends Common {
  kind: "explain";
}

export type Exercise = Predict | Design | Witness | Choice | Explain;

/** One file of `graders/`. Plain JSON. */
export interface GraderFile {
  title: Text;
  /** The version whose rules decide the marks. */
  rabbitmq: string;
  /** Whether `explain` exercises carry their points. */
  prose: boolean;
  /** A digest of all of it. */
  version: string;
  /** A digest of what it asks: hints, explanations, solutions and stated answers may change without it. */
  asks: string;
  exercises: Exercise[];
}

export interface Grader extends GraderFile {
  id: string;
}

export function loadGrader(id: string, course?: string): Promise<Grader> {
  return load(normaliseId(id), courseFile("grader", id, course));
}

export function loadGraders(course?: string): Promise<Grader[]> {
  return Promise.all([...courseFiles("grader", course)].map(([id, file]) => load(id, file)));
}

async function load(id: string, file: string): Promise<Grader> {
  return { id, ...(await loadCourseFile("grader", file, async () => (await import("./grader-schema.ts")).parse)) };
}
