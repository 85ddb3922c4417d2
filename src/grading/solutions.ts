import type { Exercise } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import { spellTopology, spellValue } from "../sheet/topology.ts";
import type { Belief } from "./belief.ts";
import { truthsUnder } from "./choice.ts";
import type { Instance } from "./instance.ts";
import { runUnder, TRUTH } from "./misconceptions.ts";
import { type Row, rowsOf } from "./rows.ts";
import { solveWitness } from "./witness.ts";

/** What stands under an exercise's name on a new sheet. */
export function starterOf(exercise: Exercise): string {
  if (exercise.kind === "predict") return exercise.ask.map((name) => `${spellValue(name)}:`).join("\n");
  if (exercise.kind === "witness") return `${exercise.gives}:`;
  if (exercise.kind === "choice" || exercise.kind === "explain") return "";
  if (exercise.broken) return spellTopology(exercise.broken, exercise.between);
  return exercise.between ? "bindings:" : "exchanges:\nqueues:\nbindings:";
}

/** A right answer as a student would write it; for a prediction or a choice, the one that a belief leads to. */
export function solutionOf({ exercise, letters }: Instance, rules: Rules, belief: Belief = TRUTH, id?: string): string {
  switch (exercise.kind) {
    case "predict":
      return spellRows(rowsOf(exercise, runUnder(belief, exercise.steps, rules)));
    case "design":
    case "repair":
      return spellTopology(exercise.solution, exercise.between, exercise.broken);
    case "witness": {
      const sample = solveWitness(exercise, rules);
      return sample ? `${exercise.gives}: ${spellValue(sample[exercise.gives])}` : "";
    }
    case "choice": {
      const truths = truthsUnder(belief, id, exercise, rules);
      return `[${letters
        .filter((_letter, index) => truths[index])
        .sort()
        .join(", ")}]`;
    }
    case "explain":
      return "";
  }
}

export function spellRows(rows: Pick<Row, "name" | "entries">[]): string {
  const spell = (entry: string): string => (/^\d+$/.test(entry) ? entry : spellValue(entry));
  return rows.map(({ name, entries }) => `${spellValue(name)}: [${entries.map(spell).join(", ")}]`).join("\n");
}
