import { z } from "zod";
import { COURSE_VERSION, isVersion } from "../engine/rules.ts";
import { labFileText } from "../messages/lab-file.ts";
import { YamlDocument } from "../scenario/document.ts";
import { because } from "../scenario/issues.ts";
import { scenarioAt } from "../scenario/load.ts";
import { stepListSchema } from "../scenario/schema.ts";
import type { Experiment, LabFile } from "./lab.ts";
import { FORMATS } from "./lab-output.ts";
import { checkProse, text } from "./prose.ts";

const FORMAT_VERSION = 1;

const experiment = z.strictObject({
  name: z.string().refine((name) => /^[a-z0-9][a-z0-9._-]*$/.test(name), because(labFileText.badName)),
  title: text,
  question: text.optional(),
  steps: stepListSchema,
  format: z.enum(FORMATS).default("plain"),
  output: z.string().default(""),
  conclusion: text.optional(),
  erratum: text.optional(),
});

export const schema = z.strictObject({
  version: z.int().min(1).default(FORMAT_VERSION),
  title: text,
  rabbitmq: z.string().refine(isVersion, because(labFileText.badVersion)).default(COURSE_VERSION),
  experiments: z.array(experiment).min(1),
  notes: z.array(text).default([]),
});

export function parse(source: string, file: string): LabFile {
  const document = new YamlDocument(source, file);
  // A newer format is named as such before any of its fields is called unknown.
  const { version } = document.parse(z.object({ version: schema.shape.version }));
  if (version > FORMAT_VERSION) throw document.error(["version"], labFileText.newer(version));

  const parsed = document.parse(schema);
  checkProse(document, source, parsed);
  const { title, rabbitmq, experiments: written, notes } = parsed;
  const names = new Set<string>();
  const experiments = written.map(({ steps, output, ...fields }, index): Experiment => {
    const path = ["experiments", index];
    if (names.has(fields.name)) throw document.error([...path, "name"], labFileText.twice(fields.name));
    names.add(fields.name);
    const scenario = scenarioAt(document, [...path, "steps"], steps);
    return { ...fields, scenario, output: output.split("\n").filter((line) => line.trim() !== "") };
  });
  return { title, rabbitmq, experiments, notes };
}
