import { envelopeOf } from "../engine/router.ts";
import type { Step } from "../engine/steps.ts";
import { DEFAULT_EXCHANGE, type ResourceKind } from "../engine/topology.ts";

export interface Resource {
  kind: ResourceKind;
  name: string;
}

/** A scenario's queues and exchanges: those that it declares, and those that it only refers to. */
export interface Names {
  declared: Resource[];
  mentioned: Resource[];
}

export function namesIn(steps: readonly Step[]): Names {
  const deadLettersByName = steps.some(
    (step) => step.verb === "queue" && step.arguments["x-dead-letter-exchange"] === DEFAULT_EXCHANGE,
  );
  const declared = distinct(steps.flatMap(declaredBy)).filter(({ name }) => !name.startsWith("amq."));
  const all = distinct([...declared, ...steps.flatMap((step) => mentionedBy(step, deadLettersByName))]);
  return { declared, mentioned: all.slice(declared.length) };
}

export function resourceIdentity({ kind, name }: Resource): string {
  return `${kind} ${name}`;
}

function distinct(resources: Resource[]): Resource[] {
  const named = resources.filter(({ name }) => name !== "");
  return [...new Map(named.map((resource) => [resourceIdentity(resource), resource])).values()];
}

function declaredBy(step: Step): Resource[] {
  return step.verb === "queue" || step.verb === "exchange" ? [{ kind: step.verb, name: step.name }] : [];
}

/** Through the default exchange, any key is a queue's name. */
function mentionedBy(step: Step, deadLettersByName: boolean): Resource[] {
  const some = (kind: ResourceKind, ...names: unknown[]): Resource[] =>
    names.filter((name) => typeof name === "string").map((name) => ({ kind, name }));
  switch (step.verb) {
    case "exchange":
      return some("exchange", step.name, step.arguments["alternate-exchange"]);
    case "queue": {
      const { "x-dead-letter-exchange": exchange, "x-dead-letter-routing-key": key } = step.arguments;
      return [...some("exchange", exchange), ...some("queue", step.name, deadLettersByName && key)];
    }
    case "bind":
    case "unbind":
      return [...some("exchange", step.source), ...some(step.to, step.destination)];
    case "delete":
      return some(step.kind, step.name);
    case "publish": {
      const byName = deadLettersByName || step.exchange === DEFAULT_EXCHANGE;
      return [
        ...some("exchange", step.exchange),
        ...some("queue", ...(byName ? envelopeOf(step.key, step.headers).keys : [])),
      ];
    }
    default:
      return "queue" in step ? some("queue", step.queue) : [];
  }
}
