import { parse } from "node:path";

/** The names of what `keel grade` writes into `--out`. */
export const OUTPUT = {
  results: "results.json",
  gradebookCsv: "gradebook.csv",
  gradebookXlsx: "gradebook.xlsx",
  junit: "junit.xml",
  report: "report.html",
  marks: "marks.csv",
  changes: "changes.csv",
  feedback: "feedback",
} as const;

export const STATE_FOLDER = ".keel";
export const ASSIGNMENT_FILE = /^keel-salt-.+\.json$/;

export function filledName(roster: string): string {
  const { name, ext } = parse(roster);
  return `${name}-graded${ext}`;
}

export function isOutput(name: string): boolean {
  return [STATE_FOLDER, ...Object.values(OUTPUT)].includes(name) || /-graded\.(csv|tsv|txt|xlsx)$/i.test(name);
}
