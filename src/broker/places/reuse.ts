import type { Step } from "../../engine/steps.ts";
import { type Binding, bindingIdentity } from "../../engine/topology.ts";
import { resourceIdentity } from "../../scenario/names.ts";
import type { Link } from "../driver/connection.ts";
import { changeTopology } from "../driver/declare.ts";

const MOVES_MESSAGES_ONLY: readonly Step["verb"][] = ["publish", "consume", "ack", "nack", "crash", "wait", "inspect"];

/**
 * Whether the steps will run on what an earlier run left just as they would on nothing. Deleting and building again
 * is most of a lab's time. `present` are the bindings to and from the scenario's names.
 */
export async function isAsGoodAsNew(steps: readonly Step[], present: Binding[], link: Link): Promise<boolean> {
  if (!buildsFirst(steps)) return false;
  const wanted = new Set(steps.flatMap((step) => (step.verb === "bind" ? bindingIdentity(step) : [])));
  if (!present.every((binding) => wanted.has(bindingIdentity(binding)))) return false;
  for (const step of steps) {
    if (step.verb !== "exchange" && step.verb !== "queue") continue;
    // The broker refuses a declaration that differs from what is there.
    const reply = (await link.tryRequest((channel) => changeTopology(channel, step))) as Record<string, unknown>;
    if (!reply || reply.messageCount || reply.consumerCount) return false;
  }
  return true;
}

/** No step comes before something that it would have found missing on an empty vhost. */
function buildsFirst(steps: readonly Step[]): boolean {
  const declared = new Set<string>();
  const building = steps.slice(0, steps.findLastIndex(({ verb }) => !MOVES_MESSAGES_ONLY.includes(verb)) + 1);
  return building.every((step) => {
    if (step.verb === "exchange" || step.verb === "queue") {
      return declared.add(resourceIdentity({ kind: step.verb, name: step.name }));
    }
    return step.verb === "bind" && endsOf(step).every((end) => declared.has(end));
  });
}

export function endsOf({ source, to, destination }: Binding): string[] {
  return [resourceIdentity({ kind: "exchange", name: source }), resourceIdentity({ kind: to, name: destination })];
}
