import { escapeMarkup } from "./markup.ts";
import { writeReport } from "./write.ts";

export interface TestCase {
  /** Unique within the report, and holding an ASCII id: CI servers drop cases whose names collide. */
  name: string;
  outcome: "passed" | "failure" | "error" | "skipped";
  detail?: string;
}

export interface TestSuite {
  name: string;
  cases: TestCase[];
}

const SIGNATURE = '<testsuites name="keel">';

export const JUNIT_START = `<?xml version="1.0" encoding="UTF-8"?>\n${SIGNATURE}\n`;
export const JUNIT_END = "</testsuites>\n";

export function junitSuite({ name, cases }: TestSuite): string {
  const suite = escapeMarkup(name);
  const count = (outcome: TestCase["outcome"]): number => cases.filter((each) => each.outcome === outcome).length;
  const counts = `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
  return `<testsuite name="${suite}" ${counts}>\n${cases.map((each) => junitCase(suite, each)).join("")}</testsuite>\n`;
}

function junitCase(suite: string, { name, outcome, detail = "" }: TestCase): string {
  const start = `  <testcase classname="${suite}" name="${escapeMarkup(name)}"`;
  if (outcome === "passed") return `${start}/>\n`;
  const text = escapeMarkup(detail);
  return `${start}><${outcome} message="${text.split("\n", 1)[0]}">${text}</${outcome}></testcase>\n`;
}

export function writeJunit(file: string, suites: TestSuite[]): void {
  writeReport(file, JUNIT_START + suites.map(junitSuite).join("") + JUNIT_END, SIGNATURE);
}
