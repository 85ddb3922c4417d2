import { attentionText } from "../../messages/attention.ts";
import { filledName } from "../own-files.ts";
import { type Attention, attentionFor, type StudentRecord, scaled } from "../record.ts";
import { type Choice, type Target, targetsIn } from "../roster/columns.ts";
import type { Roster } from "../roster/roster.ts";
import { type CellEdit, cellText } from "../roster/workbook.ts";
import type { OutputFolder } from "./folder.ts";
import type { Run } from "./sink.ts";

export interface FilledColumn {
  lab: string;
  heading: string;
  outOf: number;
}

/** A copy of the instructor's own file, with the marks in it. */
export class FilledCopy {
  readonly name: string;
  readonly attention: Attention[] = [];
  private readonly columns = new Map<string, FilledColumn>();
  private readonly edits: CellEdit[] = [];
  private readonly targets: (Target | undefined)[][];

  constructor(
    private readonly roster: Roster,
    private readonly run: Run,
    choice: Choice,
  ) {
    this.name = filledName(roster.file);
    this.targets = roster.headers.map((header, sheet) => {
      const targets = header ? targetsIn(roster.workbook.sheets[sheet] ?? [], header, choice) : [];
      for (const [index, target] of targets.entries()) {
        const { grader, max } = run.labs[index] ?? {};
        if (!target) this.attention.push(attentionFor(undefined, this.name, attentionText.noColumn(grader?.id ?? "")));
        if (!target?.isNew || !header || header.row < 0) continue;
        const [row, { column }] = [this.pointsRow(sheet), target];
        this.edits.push({ sheet, row: header.row, column, value: target.heading });
        if (row >= 0) this.edits.push({ sheet, row, column, value: run.scale ?? max ?? "" });
      }
      return targets;
    });
  }

  /** It may add to the record's attention list. */
  fill({ person, totals, attention }: StudentRecord): void {
    for (const { sheet, row } of person.enrolled?.places ?? []) {
      for (const [index, total] of totals.entries()) {
        const target = this.targets[sheet]?.[index];
        if (!target || !total) continue;
        const { column, heading } = target;
        const stated = this.statedMaximum(sheet, row, target);
        const outOf = this.run.scale ?? stated ?? total.max ?? 0;
        if (!this.columns.has(heading)) {
          this.columns.set(heading, { lab: total.lab ?? "", heading, outOf });
          if (stated && stated !== outOf)
            this.attention.push(attentionFor(undefined, this.name, attentionText.otherScale(heading, stated, outOf)));
        }
        if (this.roster.workbook.holdsFormula(sheet, row, column)) {
          attention.push(attentionFor(person, this.name, attentionText.formulaCell(heading)));
          continue;
        }
        const score = scaled(total, outOf);
        const old = cellText(this.roster.workbook.sheets[sheet]?.[row]?.[column]);
        // An excused student stays so, and a blank would wipe a mark from the platform.
        const isKept =
          /^EX$/i.test(old) || (score === null && old !== "" && (total.status === "missing" || numberIn(old) !== 0));
        if (!isKept) this.edits.push({ sheet, row, column, value: score ?? "" });
        else if (total.status !== "missing")
          attention.push(attentionFor(person, total.file, attentionText.keptCell(heading, old)));
      }
    }
  }

  async write(folder: OutputFolder): Promise<FilledColumn[]> {
    folder.write(this.name, await this.roster.workbook.edited(this.edits));
    return [...this.columns.values()];
  }

  private pointsRow(sheet: number): number {
    const rows = this.roster.workbook.sheets[sheet]?.slice(0, 50) ?? [];
    return rows.findIndex(([first]) => first?.includes("Points Possible"));
  }

  /** The platform reads a mark as so many out of this. */
  private statedMaximum(sheet: number, row: number, { column, isNew }: Target): number | undefined {
    const [grid, header] = [this.roster.workbook.sheets[sheet], this.roster.headers[sheet]];
    if (isNew || !grid || !header) return undefined;
    const cell =
      header.kind === "canvas" ? grid[this.pointsRow(sheet)]?.[column] : grid[row]?.[header.columns.maximum ?? -1];
    return numberIn(cellText(cell)) || undefined;
  }
}

function numberIn(cell: string): number {
  return Number(cell.replace(/,(?=\d{1,2}$)/, ".").replace(",", ""));
}
