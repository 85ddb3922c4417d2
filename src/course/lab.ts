import { join } from "node:path";
import { InputError } from "../messages/errors.ts";
import { labText } from "../messages/lab.ts";
import type { Text } from "../messages/text.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { courseFile, courseFiles, loadCourseFile, normaliseId } from "./folder.ts";
import type { Format } from "./lab-output.ts";

export interface Experiment {
  name: string;
  title: Text;
  question?: Text;
  scenario: Scenario;
  format: Format;
  /** The lines that it must print on the lab's version of RabbitMQ, in either language. */
  output: string[];
  conclusion?: Text;
  /** Where the course's text says otherwise. */
  erratum?: Text;
}

/** One file of `labs/`. Plain JSON. */
export interface LabFile {
  title: Text;
  /** The version that the recorded output belongs to. */
  rabbitmq: string;
  experiments: Experiment[];
  /** What is worth saying and has no experiment. */
  notes: Text[];
}

export interface Lab extends LabFile {
  id: string;
}

export async function loadLab(id: string, course?: string): Promise<Lab> {
  return load(normaliseId(id), courseFile("lab", id, course));
}

export async function loadLabs(course?: string): Promise<Lab[]> {
  const files = [...courseFiles("lab", course)];
  if (files.length === 0) throw new InputError(labText.noLabs, { file: join(course ?? "", "labs") });
  return Promise.all(files.map(([id, file]) => load(id, file)));
}

async function load(id: string, file: string): Promise<Lab> {
  const lab = await loadCourseFile("lab", file, async () => (await import("./lab-schema.ts")).parse);
  // A precompiled lab names the file that the build read, which may be a copy of this one.
  const experiments = lab.experiments.map((each) => ({ ...each, scenario: { ...each.scenario, file } }));
  return { id, ...lab, experiments };
}
