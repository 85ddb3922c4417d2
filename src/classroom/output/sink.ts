import type { Lang } from "../../messages/text.ts";
import type { GradedLab } from "../grade-student.ts";
import type { Attention, Row, StudentRecord } from "../record.ts";
import type { LabFigures } from "../statistics.ts";

/** What every output knows from the start. */
export interface Run {
  labs: readonly GradedLab[];
  lang: Lang;
  scale?: number;
}

/** What is known once everyone is graded. */
export interface Summary {
  students: number;
  statuses: Partial<Record<Row["status"], number>>;
  labs: LabFigures[];
  attention: Attention[];
}

/** One output. It sees each student once, in order. */
export interface Sink {
  add(record: StudentRecord): void;
  finish(summary: Summary): void | Promise<void>;
}

export type Write = (text: string) => void;
