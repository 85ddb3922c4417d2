import type { Sample } from "../analysis/message-set.ts";
import type { Text } from "../messages/text.ts";

/** The worst first. Only a `note` lets the check pass. */
export const SEVERITIES = ["fault", "undecided", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding {
  kind: string;
  severity: Severity;
  /** The name of the exchange, queue or policy that it is about. */
  subject: string;
  text: Text;
  /** A message that shows it. */
  counterexample?: Sample;
  /** The row that it is about, until its line is looked up. */
  row?: object;
  line?: number;
}

export function finding(severity: Severity, kind: string, subject: string, text: Text, row?: object): Finding {
  return { severity, kind, subject, text, row };
}
