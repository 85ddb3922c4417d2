import type { Grader } from "../course/grader.ts";
import type { Diagnosis, Status } from "../grading/result.ts";
import type { Text } from "../messages/text.ts";
import { type Row, roundMark, type Standing, standingOf } from "./record.ts";
import { byText } from "./student.ts";

export interface ExerciseFigures {
  id: string;
  title: Text;
  /** The share of its points that the class earned, or null if it carries none. */
  earned: number | null;
  statuses: Partial<Record<Status, number>>;
}

export interface Misconception extends Diagnosis {
  students: number;
}

export interface LabFigures {
  id: string;
  title: Text;
  max: number;
  standings: Partial<Record<Standing, number>>;
  scored: number;
  mean: number | null;
  median: number | null;
  /** How many scored in each tenth of the maximum. */
  tenths: number[];
  exercises: ExerciseFigures[];
  /** Most common first. */
  misconceptions: Misconception[];
}

/** Adds up one lab as its students go by. */
export class Tally {
  private readonly scores: number[] = [];
  private readonly standings: LabFigures["standings"] = {};
  private readonly exercises = new Map<string, { score: number; max: number; statuses: ExerciseFigures["statuses"] }>();
  private readonly misconceptions = new Map<string, Misconception>();

  constructor(
    private readonly grader: Grader,
    private readonly max: number,
  ) {}

  add(row: Row): void {
    const standing = standingOf(row);
    this.standings[standing] = (this.standings[standing] ?? 0) + 1;
    if (row.score !== null) this.scores.push(row.score);
    const held = new Map<string, Diagnosis>();
    for (const { id, score, max, status, diagnosis } of row.exercises) {
      const sums = this.exercises.get(id) ?? { score: 0, max: 0, statuses: {} };
      this.exercises.set(id, sums);
      sums.statuses[status] = (sums.statuses[status] ?? 0) + 1;
      if (score !== null) [sums.score, sums.max] = [sums.score + score, sums.max + max];
      if (diagnosis) held.set(diagnosis.id, diagnosis);
    }
    for (const [id, diagnosis] of held) {
      this.misconceptions.set(id, { ...diagnosis, students: (this.misconceptions.get(id)?.students ?? 0) + 1 });
    }
  }

  figures(): LabFigures {
    const scores = Float64Array.from(this.scores).sort();
    const { length } = scores;
    const tenths = new Array<number>(10).fill(0);
    for (const score of scores) {
      const tenth = Math.min(9, Math.floor((10 * score) / (this.max || 1) + 1e-9));
      tenths[tenth] = (tenths[tenth] ?? 0) + 1;
    }
    const middle = ((scores[(length - 1) >> 1] ?? 0) + (scores[length >> 1] ?? 0)) / 2;
    return {
      id: this.grader.id,
      title: this.grader.title,
      max: this.max,
      standings: this.standings,
      scored: length,
      mean: length > 0 ? roundMark(scores.reduce((sum, score) => sum + score, 0) / length) : null,
      median: length > 0 ? roundMark(middle) : null,
      tenths,
      exercises: this.grader.exercises.map(({ id, title }) => {
        const { score = 0, max = 0, statuses = {} } = this.exercises.get(id) ?? {};
        return { id, title, earned: max > 0 ? roundMark(score / max) : null, statuses };
      }),
      misconceptions: [...this.misconceptions.values()].sort((a, b) => b.students - a.students || byText(a.id, b.id)),
    };
  }
}
