import type { Publish, Step } from "../engine/steps.ts";
import type { Binding } from "../engine/topology.ts";
import { repr } from "../messages/python.ts";
import { fill, shownName, tuple } from "./lab-lists.ts";

interface Group {
  first: number;
  steps: [Step, ...Step[]];
}

/** The steps with their numbers, as briefly as still lets a student predict the result. */
export function stepLines(steps: readonly Step[]): string[] {
  const groups = grouped(steps);
  const numbers = groups.map(({ first, steps }) => first + (steps.length > 1 ? `-${first + steps.length - 1}` : ""));
  const columns = numbers.reduce((most, number) => Math.max(most, number.length), 5);
  return groups.flatMap(({ steps: [head, ...rest] }, index) =>
    fill(describe(head, rest), `${numbers[index]?.padStart(columns)}  `, " ".repeat(columns + 4)),
  );
}

function grouped(steps: readonly Step[]): Group[] {
  const groups: Group[] = [];
  for (const [index, step] of steps.entries()) {
    const last = groups.at(-1);
    if (last && belongsWith(last.steps[0], step)) last.steps.push(step);
    else groups.push({ first: index + 1, steps: [step] });
  }
  return groups;
}

/** A queue takes its bindings along, and a publish those that differ only in key and body. */
function belongsWith(head: Step, step: Step): boolean {
  if (head.verb === "queue") return step.verb === "bind" && step.to === "queue" && step.destination === head.name;
  return head.verb === "publish" && step.verb === "publish" && manner(step) === manner(head);
}

function manner(step: Publish): string {
  return JSON.stringify({ ...step, key: "", body: "" });
}

function describe(step: Step, rest: Step[]): string[] {
  const named = (name: string): string => `${step.verb} ${shownName(name)}`;
  switch (step.verb) {
    case "exchange":
      return [
        named(step.name),
        `(${shownName(step.type)})`,
        ...options(step, "durable", "internal"),
        ...fields(step.arguments),
      ];
    case "queue":
      return [
        named(step.name),
        ...options(step, "durable"),
        ...fields(step.arguments),
        ...(rest as Binding[]).flatMap(origin),
      ];
    case "bind":
    case "unbind":
      return [named(step.destination), ...origin(step)];
    case "publish":
      return [named(step.exchange), ...[step, ...(rest as Publish[])].map(message), ...publishOptions(step)];
    case "consume":
      return [named(step.consumer), `<- ${shownName(step.queue)}`, ...options(step, "prefetch", "auto_ack")];
    case "ack":
      return [named(step.consumer), repr(step.body), ...options(step, "multiple")];
    case "nack":
      return [named(step.consumer), repr(step.body), ...options(step, "multiple", "requeue")];
    case "crash":
      return [named(step.consumer)];
    case "delete":
      return [named(step.kind), shownName(step.name)];
    case "purge":
    case "inspect":
      return [named(step.queue)];
    case "wait":
      return [`wait ${step.ms} ms`];
    case "alarm":
      return [named(step.kind), step.raised ? "on" : "off"];
    case "restart":
      return ["restart"];
  }
}

function origin({ source, key, arguments: table }: Binding): string[] {
  return [`<- ${shownName(source)}${key === "" ? "" : ` ${repr(key)}`}`, ...fields(table)];
}

function message(step: Publish): string {
  return step.key === step.body ? repr(step.key) : tuple(step);
}

function publishOptions(step: Publish): string[] {
  return [
    ...options(step, "headers", "mandatory", "persistent", "priority", "expiration", "message_id", "confirm"),
    ...(step.via === "http"
      ? [`POST /api/exchanges/$VH/${encodeURIComponent(step.exchange || "amq.default")}/publish`]
      : []),
  ];
}

const UNREMARKABLE: Record<string, unknown> = {
  durable: true,
  internal: false,
  headers: {},
  mandatory: false,
  persistent: false,
  confirm: true,
  prefetch: 0,
  auto_ack: false,
  multiple: false,
};

function options<T extends Step>(step: T, ...names: (keyof T & string)[]): string[] {
  const set = names.filter((name) => JSON.stringify(step[name]) !== JSON.stringify(UNREMARKABLE[name]));
  return fields(Object.fromEntries(set.map((name) => [name, step[name]])));
}

function fields(table: object): string[] {
  return Object.entries(table).map(([name, value]) => `${shownName(name)}=${repr(value)}`);
}
