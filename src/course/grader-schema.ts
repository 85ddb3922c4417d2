import { createHash } from "node:crypto";
import { z } from "zod";
import { COURSE_VERSION, isVersion } from "../engine/rules.ts";
import type { Topology } from "../engine/topology.ts";
import { isTable } from "../engine/values.ts";
import { graderFileText } from "../messages/grader-file.ts";
import { labFileText } from "../messages/lab-file.ts";
import { YamlDocument } from "../scenario/document.ts";
import { exchangeName, queueName, shortText } from "../scenario/fields.ts";
import { because } from "../scenario/issues.ts";
import type { Exercise, GraderFile } from "./grader.ts";
import { checkExercise, wordsToDraw } from "./grader-checks.ts";
import { design, reading, requirement, steps, topology, topologyOf, trial } from "./grader-fields.ts";
import { checkProse, text } from "./prose.ts";

const FORMAT_VERSION = 1;
const MAX_OPTIONS = 12;

const word = z.string().refine((each) => /^[a-z]+$/.test(each), because(graderFileText.badWord));

const common = {
  id: z.string().refine((id) => /^[a-z0-9][a-z0-9._-]*$/.test(id), because(labFileText.badName)),
  points: z.number().min(0).max(1000),
  title: text,
  prompt: text,
  hint: text,
  explanation: text,
  draw: z.record(word, z.string()).default({}),
};

const designing = {
  ...common,
  given: topology.prefault([]),
  between: z.strictObject({ source: exchangeName, queue: queueName }).optional(),
  require: z.array(requirement).default([]),
  scenarios: z.array(z.strictObject({ title: text, ...trial })).default([]),
  solution: design,
};

const claim = z
  .strictObject({ steps: steps.prefault([]), ask: shortText, is: z.array(z.string()), ...reading })
  .transform(({ ask, ...rest }) => ({ ...rest, ask: [ask] }));

const option = z
  .strictObject({ text, correct: z.boolean().optional(), mistake: z.string().optional(), when: claim.optional() })
  .refine(({ correct, when }) => (correct === undefined) !== !when, because(graderFileText.statedOrComputed));

const exercise = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("predict"), ...common, ...trial, shuffle: z.boolean().default(false) }),
  z.strictObject({ kind: z.literal("design"), ...designing }),
  z.strictObject({ kind: z.literal("repair"), ...designing, broken: design, changes: z.int().min(1).optional() }),
  z.strictObject({
    kind: z.literal("witness"),
    ...common,
    given: topology,
    from: exchangeName,
    gives: z.enum(["key", "headers"]).default("key"),
    reaches: z.array(queueName).default([]),
    misses: z.array(queueName).default([]),
  }),
  z.strictObject({
    kind: z.literal("choice"),
    ...common,
    steps: steps.prefault([]),
    options: z.array(option).min(2).max(MAX_OPTIONS),
  }),
  z.strictObject({ kind: z.literal("explain"), ...common }),
]);

export const schema = z.strictObject({
  version: z.int().min(1).default(FORMAT_VERSION),
  title: text,
  rabbitmq: z.string().refine(isVersion, because(labFileText.badVersion)).default(COURSE_VERSION),
  prose: z.boolean().default(false),
  words: z.record(z.string(), z.array(word).min(1)).default({}),
  exercises: z.array(exercise).min(1),
});

export function parse(source: string, file: string): GraderFile {
  const document = new YamlDocument(source, file);
  const { version: format } = document.parse(z.object({ version: schema.shape.version }));
  if (format > FORMAT_VERSION) throw document.error(["version"], labFileText.newer(format));

  const { title, rabbitmq, prose, words, exercises: written } = document.parse(schema);
  checkProse(document, source, { title, exercises: written });
  const exercises = written.map((each, index): Exercise => {
    const refuse = (field: string, problem: Parameters<YamlDocument["error"]>[1]): Error =>
      document.error(["exercises", index, field], problem);
    if (written.findIndex(({ id }) => id === each.id) < index) throw refuse("id", graderFileText.twice(each.id));
    const between = "between" in each ? each.between : undefined;
    const built = (field: string, parts: z.infer<typeof design>): Topology =>
      topologyOf(
        parts.flatMap((part) => {
          if (typeof part !== "string") return part;
          if (!between) throw refuse(field, graderFileText.bareKey);
          const { source, queue: destination } = between;
          return [{ verb: "bind", source, to: "queue", destination, key: part, arguments: {} }];
        }),
      );
    const whole = {
      ...each,
      ...("broken" in each && { broken: built("broken", each.broken) }),
      ...("solution" in each && { solution: built("solution", each.solution) }),
      draw: {},
    } as Exercise;
    checkExercise(whole, refuse);
    return { ...whole, draw: wordsToDraw(whole, each.draw, words, refuse) };
  });
  const version = digest([rabbitmq, prose, exercises]);
  return { title, rabbitmq, prose, version, asks: digest([rabbitmq, exercises.map(withoutAnswers)]), exercises };
}

/** Leaves out what an instructor may correct after sheets have gone out. */
function withoutAnswers(exercise: Exercise): object {
  const options = exercise.kind === "choice" && exercise.options.map(({ text, when }) => ({ text, when }));
  return { ...exercise, options, hint: "", explanation: "", solution: "" };
}

/** The order of fields and those that are unset do not count, so that a release which adds one keeps the digest. */
function digest(content: unknown): string {
  const spelling = JSON.stringify(content, (_field, value) =>
    isTable(value)
      ? Object.entries(value)
          .filter(([, each]) => each !== undefined && each !== false)
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : value,
  );
  return createHash("sha256").update(spelling).digest("hex").slice(0, 8);
}
