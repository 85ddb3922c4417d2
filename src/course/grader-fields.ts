import { z } from "zod";
import type { Step } from "../engine/steps.ts";
import type { Topology } from "../engine/topology.ts";
import { graderFileText } from "../messages/grader-file.ts";
import { exchangeName, queueName, shortText, table } from "../scenario/fields.ts";
import { because } from "../scenario/issues.ts";
import { stepListSchema, stepSchema } from "../scenario/schema.ts";
import type { Messages, Requirement } from "./grader.ts";

export const steps: z.ZodType<Step[]> = stepListSchema.transform((written) => written.flat());

const declaration = stepSchema.refine(
  (expanded) => expanded.every(({ verb }) => verb === "exchange" || verb === "queue" || verb === "bind"),
  because(graderFileText.declarationsOnly),
);

export const topology = z.array(declaration).transform((written) => topologyOf(written.flat()));

/** Declarations, among which a bare key is a binding between the exercise's two ends. */
export const design = z.array(z.union([shortText, declaration]));

export function topologyOf(declared: Step[]): Topology {
  const all = <Verb extends Step["verb"]>(wanted: Verb): Omit<Extract<Step, { verb: Verb }>, "verb">[] =>
    declared
      .filter((step): step is Extract<Step, { verb: Verb }> => step.verb === wanted)
      .map(({ verb: _verb, ...fields }) => fields);
  return { exchanges: all("exchange"), queues: all("queue"), bindings: all("bind") };
}

export const reading = {
  by: z.enum(["key", "body"]).default("key"),
  compare: z.enum(["set", "copies", "order"]).default("set"),
};

export const trial = { steps, ask: z.array(shortText).min(1), ...reading };

const messages: z.ZodType<Messages> = z.lazy(() =>
  z.union([
    shortText,
    z.array(messages),
    z.strictObject({ key: shortText }),
    z.strictObject({ headers: table.unwrap() }),
    z.strictObject({ all: z.array(messages) }),
    z.strictObject({ not: messages }),
  ]),
);

export const requirement: z.ZodType<Requirement> = z
  .strictObject({
    from: exchangeName,
    queue: queueName,
    exactly: messages.optional(),
    must: messages.optional(),
    never: messages.optional(),
  })
  .refine(
    ({ exactly, must, never }) => (exactly === undefined) !== ((must ?? never) === undefined),
    because(graderFileText.exactlyOrBounds),
  )
  .transform(({ exactly, must = [], never = [], ...ends }) =>
    exactly === undefined ? { ...ends, must, never } : { ...ends, must: exactly, never: { not: exactly } },
  );
