import { z } from "zod";
import { type Publish, publish, type Step } from "../engine/steps.ts";
import type { Binding, ResourceKind } from "../engine/topology.ts";
import { scenarioRule } from "../messages/scenario.ts";
import { exchangeName, queueName, shortText, table } from "./fields.ts";
import { because } from "./issues.ts";

export const MAX_STEPS = 100_000;
const MAX_WAIT_MS = 2 ** 31 - 1;

const flag = (byDefault: boolean): z.ZodDefault<z.ZodBoolean> => z.boolean().default(byDefault);

const target = { queue: queueName.optional(), exchange: exchangeName.optional() };
type Target = { queue?: string; exchange?: string };
const hasOneTarget = ({ queue, exchange }: Target): boolean => (queue === undefined) !== (exchange === undefined);
const oneTarget = because(scenarioRule.exactlyOne("queue", "exchange"));
const resourceOf = ({ queue, exchange = "" }: Target): [ResourceKind, string] =>
  queue === undefined ? ["exchange", exchange] : ["queue", queue];

const bindingFields = { source: exchangeName, key: shortText.default(""), arguments: table };

export const exchangeSchema = z.strictObject({
  name: exchangeName,
  type: shortText,
  durable: flag(true),
  internal: flag(false),
  arguments: table,
});

export const queueSchema = z.strictObject({ name: queueName, durable: flag(true), arguments: table });

export const bindingSchema = z
  .strictObject({ ...bindingFields, ...target })
  .refine(hasOneTarget, oneTarget)
  .transform((fields): Binding => {
    const [to, destination] = resourceOf(fields);
    return { source: fields.source, to, destination, key: fields.key, arguments: fields.arguments };
  });

const publishSchema = z
  .strictObject({
    exchange: exchangeName.optional(),
    key: shortText.optional(),
    keys: z.array(shortText).min(1).optional(),
    body: z.string().optional(),
    bodies: z.array(z.string()).min(1).optional(),
    headers: table,
    mandatory: z.boolean().optional(),
    persistent: z.boolean().optional(),
    priority: z.int().min(0).max(255).optional(),
    expiration: z.number().optional(),
    message_id: shortText.optional(),
    confirm: z.boolean().optional(),
    via: z.enum(["amqp", "http"]).optional(),
  })
  .refine(
    ({ key, keys, body, bodies }) =>
      !(keys && key !== undefined) &&
      !(bodies && body !== undefined) &&
      !(keys && bodies && keys.length !== bodies.length),
    because(scenarioRule.listOrSingle),
  )
  .transform(({ keys, bodies, ...fields }): Publish[] => {
    if (keys) return keys.map((key, index) => publish({ body: bodies?.[index] ?? key, ...fields, key }));
    return bodies?.map((body) => publish({ ...fields, body })) ?? [publish(fields)];
  });

const settlement = { consumer: shortText, body: z.string().default(""), multiple: flag(false) };
const alarmKind = z.enum(["memory", "disk"]).optional();

/** The verbs that stand for exactly one step, with their fields as they are written. */
function plain<Verb extends Step["verb"], Fields extends object>(
  verb: Verb,
  fields: z.ZodType<Fields>,
): z.ZodType<(Fields & { verb: Verb })[]> {
  return fields.transform((values) => [{ verb, ...values }]);
}

const verbs: Record<Step["verb"], z.ZodType<Step[]>> = {
  exchange: plain("exchange", exchangeSchema),
  queue: queueSchema
    .extend({ bindings: z.array(z.strictObject(bindingFields)).default([]) })
    .transform(({ bindings, ...queue }) => [
      { verb: "queue", ...queue },
      ...bindings.map((binding): Step => ({ verb: "bind", ...binding, to: "queue", destination: queue.name })),
    ]),
  bind: plain("bind", bindingSchema),
  unbind: plain("unbind", bindingSchema),
  delete: z
    .strictObject(target)
    .refine(hasOneTarget, oneTarget)
    .transform((fields) => {
      const [kind, name] = resourceOf(fields);
      return [{ verb: "delete", kind, name }];
    }),
  purge: plain("purge", z.strictObject({ queue: queueName })),
  publish: publishSchema,
  consume: plain(
    "consume",
    z.strictObject({
      consumer: shortText,
      queue: queueName,
      prefetch: z.int().min(0).max(65_535).default(0),
      auto_ack: flag(false),
    }),
  ),
  ack: plain("ack", z.strictObject(settlement)),
  nack: plain("nack", z.strictObject({ ...settlement, requeue: flag(true) })),
  crash: plain("crash", z.strictObject({ consumer: shortText })),
  wait: plain("wait", z.strictObject({ ms: z.number().min(0).max(MAX_WAIT_MS) })),
  restart: z
    .strictObject({})
    .nullable()
    .transform(() => [{ verb: "restart" }]),
  alarm: z
    .strictObject({ raise: alarmKind, clear: alarmKind })
    .refine(({ raise, clear }) => !raise !== !clear, because(scenarioRule.exactlyOne("raise", "clear")))
    .transform(({ raise, clear }) => [{ verb: "alarm", kind: raise ?? clear ?? "memory", raised: Boolean(raise) }]),
  inspect: plain("inspect", z.strictObject({ queue: queueName, utilisation: flag(false) })),
};

/** One written step, which a shorthand expands into several. */
export const stepSchema: z.ZodType<Step[]> = z
  .strictObject(verbs)
  .partial()
  .refine((step) => Object.keys(step).length === 1, because(scenarioRule.oneVerb))
  .transform((step) => Object.values(step).flat());

/** The expansion of each written step, so that a step can be traced to its line. */
export const stepListSchema: z.ZodType<Step[][]> = z
  .array(stepSchema)
  .refine((steps) => steps.flat().length <= MAX_STEPS, because(scenarioRule.tooManySteps(MAX_STEPS)));

const ignored = z.unknown().optional();

/** A line of a recorded-cases file is a scenario too, so its other fields are let through. */
export const scenarioSchema = z.strictObject({
  steps: stepListSchema,
  name: ignored,
  description: ignored,
  source: ignored,
  rabbitmq: ignored,
  expect: ignored,
  differs: ignored,
});
