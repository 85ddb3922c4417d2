import { labelOf, type Person } from "../record.ts";

/** What one run leaves for the next to compare with. */
export interface Memory {
  /** By `lab/student`: the score, and a fingerprint of the whole sheet. */
  totals: Record<string, [score: number | null, fingerprint: string]>;
  /** For each mark on a row that the instructor added, a fingerprint of the answer that it was given for. */
  marked: Record<string, string>;
}

export interface Move {
  student: string;
  name: string | null;
  lab: string;
  from: number | null;
  to: number | null;
}

export class History {
  readonly memory: Memory;
  private readonly moves: Move[] = [];

  constructor(private readonly earlier: Memory = { totals: {}, marked: {} }) {
    this.memory = { totals: {}, marked: { ...earlier.marked } };
  }

  /** The answer that an added row was written for: what the instructor had before them when keel first met it. */
  markedAnswer(row: string, total: string, sheet: string, answer: string): string {
    const isSameSheet = (this.earlier.totals[total]?.[1] ?? sheet) === sheet;
    this.memory.marked[row] ??= isSameSheet ? answer : "an earlier one";
    return this.memory.marked[row];
  }

  note(person: Person, lab: string, score: number | null, sheet: string): void {
    const key = `${lab}/${person.id}`;
    const from = this.earlier.totals[key]?.[0];
    this.memory.totals[key] = [score, sheet];
    if (from === undefined || from === score) return;
    this.moves.push({ student: labelOf(person), name: person.name ?? null, lab, from, to: score });
  }

  /** The scores that moved, with those that are gone altogether. */
  moved(): Move[] {
    const gone = Object.entries(this.earlier.totals).flatMap(([key, [from]]): Move[] => {
      if (from === null || key in this.memory.totals) return [];
      const slash = key.indexOf("/");
      return [{ student: key.slice(slash + 1), name: null, lab: key.slice(0, slash), from, to: null }];
    });
    return this.moves.concat(gone);
  }
}
