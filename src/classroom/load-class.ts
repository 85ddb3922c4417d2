import { setFlagsFromString } from "node:v8";
import { loadGrader, loadGraders } from "../course/grader.ts";
import { rulesFor } from "../engine/rules.ts";
import { maximumOf } from "../grading/grade.ts";
import { InputError } from "../messages/errors.ts";
import { intakeText } from "../messages/intake.ts";
import type { Setting } from "./grade-student.ts";
import type { Claim } from "./identity/claim.ts";
import { identify } from "./identity/identify.ts";
import { takeIn } from "./intake/walk.ts";
import type { Person } from "./record.ts";
import { type Roster, readRoster } from "./roster/roster.ts";
import { findAssignments, type SaltSources, saltsFor } from "./salts.ts";

const VERY_MANY_SHEETS = 15_000;

export interface ClassOptions extends SaltSources {
  lab?: string[];
  course?: string;
  rabbitmq?: string;
  prose?: boolean;
  practice?: boolean;
}

export interface Class {
  roster: Roster | undefined;
  people: Map<Person, Claim[]>;
  setting: Setting;
  /** The lab that nearly every sheet is for, if there is one. */
  mainLab: string | undefined;
}

/** Reads what was handed in, and settles whose each thing is and which labs are graded. */
export async function loadClass(paths: string[], options: ClassOptions, onSheet: () => void): Promise<Class> {
  const { lab: named, course, prose } = options;
  const all = await (named ? Promise.all(named.map((id) => loadGrader(id, course))) : loadGraders(course));
  const graders = [...new Map(all.map((grader) => [grader.id, grader])).values()];
  const roster = options.roster === undefined ? undefined : await readRoster(options.roster);
  const assignments = findAssignments(options);
  let count = 0;
  const entries = await takeIn(paths, roster ? [roster.file] : [], () => {
    // Left alone, V8 lets the heap grow to four times what is alive.
    if (++count === VERY_MANY_SHEETS) setFlagsFromString("--heap-growing-percent=50");
    onSheet();
  });
  if (entries.length === 0) throw new InputError(intakeText.nothingFound, { file: paths[0] ?? "" });
  const people = identify(entries, roster);
  const sheets = entries.flatMap(({ sheet }) => sheet ?? []);
  const numbers = [...people.keys()]
    .flatMap(({ number }) => number ?? [])
    .concat(sheets.flatMap(({ student }) => student ?? []));
  const countOf = (id: string): number => sheets.filter(({ lab }) => lab === id).length;
  const labs = graders
    .filter(({ id }) => named || countOf(id) > 0)
    .map((grader) => {
      const own = assignments.filter(({ lab }) => lab === grader.id);
      return { grader, max: maximumOf(grader, prose), salts: saltsFor(own, numbers, options.practice ?? false) };
    });
  const mainLab = labs.find(({ grader }) => labs.length === 1 || countOf(grader.id) > 0.75 * sheets.length)?.grader.id;
  const setting = {
    labs,
    accepted: graders.map(({ id }) => id),
    rules: options.rabbitmq ? rulesFor(options.rabbitmq) : undefined,
    prose,
  };
  return { roster, people, setting, mainLab };
}
