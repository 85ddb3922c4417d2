import { gradingText, joinLines } from "../messages/grading.ts";
import type { Text } from "../messages/text.ts";
import type { Judgement } from "./result.ts";

/** An answer's entries, counted against those that belong in it and those that do not. */
export interface Tally {
  right: number;
  ofRight: number;
  wrong: number;
  ofWrong: number;
  /** Entries that are neither: an invented key, a copy too many, a message out of order. */
  stray?: number;
}

/** The one formula: points × ((right − stray) / ofRight − wrong / ofWrong), and never below zero. */
export function credit(points: number, tally: Tally, reasons: Text[]): Judgement {
  const { right, ofRight, wrong, ofWrong, stray = 0 } = tally;
  if (right === ofRight && wrong + stray === 0)
    return { status: "correct", score: points, feedback: gradingText.correct };
  const share = Math.max(0, (ofRight && (right - stray) / ofRight) - (ofWrong && wrong / ofWrong));
  // Rounding must not turn a flawed answer into full marks.
  const score = Math.max(0, Math.min(Math.round(points * share * 100), Math.ceil(points * 100) - 1)) / 100;
  const feedback = joinLines([...reasons, gradingText.arithmetic(points, tally, score)]);
  return { status: share > 0 ? "partial" : "wrong", score, feedback };
}
