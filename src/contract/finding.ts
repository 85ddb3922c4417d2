import type { Text } from "../messages/text.ts";

/** Only a `note` lets the check pass. */
export type Severity = "fault" | "undecided" | "note";

export interface Finding {
  kind: string;
  severity: Severity;
  /** The name of the exchange, queue or policy that it is about. */
  subject: string;
  text: Text;
  /** A key that shows it. */
  key?: string;
  line?: number;
}
