import { z } from "zod";
import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { isTable, type Table, type Value, wholeFloat } from "../engine/values.ts";
import { scenarioRule } from "../messages/scenario.ts";
import { because } from "./issues.ts";

// What fits AMQP's wire format. Anything that fits is left for the broker to judge.

const MAX_TABLE_BYTES = 32 * 1024;

const fitsWire = (text: string): boolean => Buffer.byteLength(text) <= MAX_NAME_BYTES;

export const shortText = z.string().refine(fitsWire, because(scenarioRule.tooLong));

export const exchangeName = shortText.refine((name) => !/[\r\n]/.test(name), because(scenarioRule.lineBreak));

export const queueName = exchangeName
  .refine((name) => name !== "", because(scenarioRule.emptyQueue))
  .refine((name) => !name.startsWith("amq.rabbitmq.reply-to"), because(scenarioRule.replyTo));

function isSendable(value: Value): boolean {
  if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (Array.isArray(value)) return value.every(isSendable);
  if (!isTable(value) || Number.isFinite(wholeFloat(value))) return true;
  // amqplib gives `!` a meaning of its own, and loses `__proto__` when it reads a table.
  const entries = Object.getPrototypeOf(value) === Object.prototype ? Object.entries(value) : undefined;
  return (
    entries?.every(([name, item]) => fitsWire(name) && name !== "!" && name !== "__proto__" && isSendable(item)) ??
    false
  );
}

function isSendableTable(value: unknown): boolean {
  return (
    isTable(value) &&
    !("!" in value) &&
    isSendable(value) &&
    Buffer.byteLength(JSON.stringify(value)) <= MAX_TABLE_BYTES
  );
}

export const table = z
  .custom<Table>(isSendableTable, because(scenarioRule.table))
  .meta({ type: "object" })
  .default(() => ({}));
