import type { Concern } from "../../messages/attention.ts";
import type { Entry } from "../intake/entry.ts";
import type { Person } from "../record.ts";

/** Whose an entry is, and what is doubtful about that. */
export interface Claim {
  entry: Entry;
  person: Person;
  /** The number that the sheet's questions must have been drawn for. */
  drawnFor: string | undefined;
  concerns: Concern[];
  /** It may be someone else's work, so it earns nothing until the instructor decides. */
  disputed: boolean;
}
