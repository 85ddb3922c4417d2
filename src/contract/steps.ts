import { type Binding, bindingIdentity, type Exchange, isBuiltIn, type Queue } from "../engine/topology.ts";
import { findingText } from "../messages/contract-findings.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Finding } from "./finding.ts";
import type { Statement } from "./vhost.ts";

/** What a scenario has declared by its end. What a broker would refuse stays in, for the checks to name. */
export function readSteps({ steps, lines }: Pick<Scenario, "steps" | "lines">): Statement {
  const declared = { exchange: new Map<string, Exchange[]>(), queue: new Map<string, Queue[]>() };
  const bindings = new Map<string, { binding: Binding; at: number }>();
  const deletedAt = new Map<string, number>();
  const declaredAt = new Map<string, number>();
  const lineOf = new Map<object, number | undefined>();
  for (const [at, step] of steps.entries()) {
    const { verb: _verb, ...item } = step;
    lineOf.set(item, lines[at]);
    if (step.verb === "bind") bindings.set(bindingIdentity(step), { binding: item as Binding, at });
    else if (step.verb === "unbind") bindings.delete(bindingIdentity(step));
    else if (step.verb === "delete") {
      if (declared[step.kind].delete(step.name)) deletedAt.set(`${step.kind} ${step.name}`, at);
    } else if (step.verb === "queue" || (step.verb === "exchange" && !isBuiltIn(step.name))) {
      const byName: Map<string, object[]> = declared[step.verb];
      if (!byName.has(step.name)) declaredAt.set(`${step.verb} ${step.name}`, at);
      byName.get(step.name)?.push(item) ?? byName.set(step.name, [item]);
    }
  }
  const remarks: Finding[] = [];
  const kept = [...bindings.values()].filter(({ binding, at }) => {
    const ends = [`exchange ${binding.source}`, `${binding.to} ${binding.destination}`];
    if (ends.some((end) => (deletedAt.get(end) ?? -1) > at)) return false;
    if (!ends.some((end) => (declaredAt.get(end) ?? -1) > at)) return true;
    const text = findingText.earlyBinding(binding);
    remarks.push({ kind: "refused", severity: "fault", subject: binding.destination, text, line: lines[at] });
    return false;
  });
  return {
    name: undefined,
    exchanges: [...declared.exchange.values()].flat(),
    queues: [...declared.queue.values()].flat(),
    bindings: kept.map(({ binding }) => binding),
    remarks,
    lineOf: (item) => lineOf.get(item),
  };
}
