import type { Channel } from "amqplib";
import type { Step } from "../../engine/steps.ts";

export type TopologyStep = Extract<Step, { verb: "exchange" | "queue" | "bind" | "unbind" | "delete" | "purge" }>;

export function changeTopology(channel: Channel, step: TopologyStep): Promise<unknown> {
  switch (step.verb) {
    case "exchange":
      return channel.assertExchange(step.name, step.type, step);
    case "queue":
      return channel.assertQueue(step.name, step);
    case "bind":
    case "unbind": {
      const method = `${step.verb}${step.to === "queue" ? "Queue" : "Exchange"}` as const;
      return channel[method](step.destination, step.source, step.key, step.arguments);
    }
    case "delete":
      return step.kind === "queue" ? channel.deleteQueue(step.name) : channel.deleteExchange(step.name);
    case "purge":
      return channel.purgeQueue(step.queue);
  }
}
