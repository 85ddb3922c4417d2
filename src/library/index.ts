// The package's public API. See docs/library.md.

export { matchesTopic } from "../engine/topic-trie.ts";
export type { Table, Value } from "../engine/values.ts";
export type { ExerciseResult, SheetResult } from "../grading/result.ts";
export { InputError } from "../messages/errors.ts";
export type { Observation } from "../scenario/observation.ts";
export { type GradeOptions, gradeSheet } from "./grade.ts";
export { loadRouting, type Proof, type Routing, type RoutingOptions, type RoutingPromise } from "./routing.ts";
export { type RulesOption, runScenario } from "./scenario.ts";
