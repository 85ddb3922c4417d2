import type { BrokerInfo } from "../broker/types.ts";
import { describeProblem, messageOf, UserError } from "../messages/errors.ts";
import { inBoth, type Text } from "../messages/text.ts";
import { verifyText } from "../messages/verify.ts";

export interface Check {
  name: string;
  outcome: "passed" | "failure" | "skipped" | "error";
  findings: Finding[];
}

export interface Finding {
  what: Text;
  sides?: [Side, Side];
}

/** One of two things that should be the same. */
export interface Side {
  label: Text;
  lines: { text: string; differs: boolean }[];
}

export interface Suite {
  name: string;
  checks: Check[];
}

export interface Report {
  broker?: BrokerInfo;
  suites: Suite[];
}

export type Verdict = "passed" | "failed" | "incomplete" | "no-broker";

/** A fault outweighs a skip, and what ran on the engine alone has not passed. */
export function checkOf(
  name: string,
  broker: BrokerInfo,
  { faults, notRun, remarks = [] }: { faults: Finding[]; notRun?: Text; remarks?: (Text | undefined)[] },
): Check {
  if (faults.length > 0) return { name, outcome: "failure", findings: faults };
  const reason = broker.kind === "sim" ? verifyText.engineOnly : notRun;
  if (reason) return { name, outcome: "skipped", findings: [{ what: reason }] };
  return { name, outcome: "passed", findings: remarks.flatMap((what) => (what ? [{ what }] : [])) };
}

export function tally({ suites }: Report): Record<Check["outcome"], number> {
  const counts = { passed: 0, failure: 0, skipped: 0, error: 0 };
  for (const { checks } of suites) for (const { outcome } of checks) counts[outcome]++;
  return counts;
}

export function verdictOf(report: Report, allowSkip: boolean): Verdict {
  const { failure, skipped } = tally(report);
  if (failure > 0) return "failed";
  if (report.broker === undefined || report.broker.kind === "sim") return "no-broker";
  return skipped > 0 && !allowSkip ? "incomplete" : "passed";
}

export function stoppedBy(error: unknown): Suite {
  const what = inBoth((lang) =>
    error instanceof UserError ? describeProblem(error.problem, error.place, lang) : messageOf(error),
  );
  return { name: "verify", checks: [{ name: "run", outcome: "error", findings: [{ what }] }] };
}
