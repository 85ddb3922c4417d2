import type { Exercise } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";

const memory = new WeakMap<Exercise, Map<string, Map<unknown, unknown>>>();

/** Works something out once for an exercise and a version of the rules, for as long as the exercise is in use. */
export function remembered<T>(exercise: Exercise, key: unknown, { version }: Rules, work: () => T): T {
  const versions = memory.get(exercise) ?? new Map<string, Map<unknown, unknown>>();
  const known = versions.get(version) ?? new Map<unknown, unknown>();
  if (!known.has(key)) {
    memory.set(exercise, versions.set(version, known));
    known.set(key, work());
  }
  return known.get(key) as T;
}
