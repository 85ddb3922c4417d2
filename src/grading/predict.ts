import type { Predict } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import { gradingText } from "../messages/grading.ts";
import type { Node } from "../sheet/node.ts";
import { type Belief, bearsOn } from "./belief.ts";
import { credit, type Tally } from "./credit.ts";
import { diagnose, runUnder, TRUTH, unlessHalted } from "./misconceptions.ts";
import { reasonsFor } from "./predict-reasons.ts";
import { readPrediction } from "./predicted.ts";
import { remembered } from "./remembered.ts";
import type { Context, Judgement, Note } from "./result.ts";
import { type Row, rowsOf, sameEntries, unique, without } from "./rows.ts";

function rowsUnder(belief: Belief, exercise: Predict, rules: Rules): Row[] | undefined {
  return remembered(exercise, belief, rules, () =>
    bearsOn(belief, exercise.steps)
      ? unlessHalted(() => rowsOf(exercise, runUnder(belief, exercise.steps, rules)))
      : undefined,
  );
}

export function judgePrediction(exercise: Predict, node: Node, context: Context): Judgement {
  const { rules } = context;
  const run = remembered(exercise, TRUTH, rules, () => runUnder(TRUTH, exercise.steps, rules));
  const rows = rowsOf(exercise, run);
  const notes: Note[] = [];
  const written = readPrediction(node, rows, exercise.by, notes);
  if (written.size === 0) return { status: "blank", feedback: gradingText.blank };

  const tally = { right: 0, ofRight: 0, wrong: 0, ofWrong: 0, stray: 0 };
  for (const row of rows) count(row, written.get(row.name), tally);
  const reasons = rows.flatMap((row) => reasonsFor(row, written.get(row.name), exercise, run, context));
  const agrees = (row: Row): boolean => sameEntries(row, written.get(row.name) ?? row.entries);
  // No mistaken rule invents a message.
  const invents = ({ name, candidates }: Row): boolean =>
    written.get(name)?.some((entry) => !candidates.includes(entry) && !/^\d+$/.test(entry)) ?? false;
  const diagnosis =
    rows.every(agrees) || rows.some(invents)
      ? undefined
      : diagnose((belief) => rowsUnder(belief, exercise, rules)?.every(agrees) ?? false);
  return { ...credit(exercise.points, tally, reasons), diagnosis, notes };
}

/** In a row that stays empty, saying so is the one right entry. */
function count({ entries, candidates, compare }: Row, written: string[] | undefined, tally: Required<Tally>): void {
  const given = compare === "set" ? unique(written ?? []) : (written ?? []);
  const decoys = candidates.filter((candidate) => !entries.includes(candidate));
  const right = compare === "order" ? longestInOrder(entries, given) : given.length - without(given, entries).length;
  const decoysTaken = decoys.filter((decoy) => given.includes(decoy)).length;
  tally.right += entries.length === 0 && written?.length === 0 ? 1 : right;
  tally.ofRight += entries.length || 1;
  tally.wrong += decoysTaken;
  tally.ofWrong += decoys.length;
  tally.stray += given.length - right - decoysTaken;
}

/** The length of the longest common subsequence. */
function longestInOrder(entries: string[], given: string[]): number {
  let best = entries.map(() => 0);
  for (const entry of given) {
    const before = best;
    best = [];
    for (const [i, each] of entries.entries()) {
      best[i] = each === entry ? (before[i - 1] ?? 0) + 1 : Math.max(before[i] ?? 0, best[i - 1] ?? 0);
    }
  }
  return best.at(-1) ?? 0;
}
