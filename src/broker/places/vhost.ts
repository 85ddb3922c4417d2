import type { Step } from "../../engine/steps.ts";
import { isBuiltIn } from "../../engine/topology.ts";
import { namesIn, type Resource } from "../../scenario/names.ts";
import { Link, Refused } from "../driver/connection.ts";
import { changeTopology } from "../driver/declare.ts";
import type { Management } from "../management.ts";
import { userOf, vhostOf, withVhost } from "../url.ts";

/** A vhost, with the link that declares in it. */
export class Vhost {
  readonly amqpUrl: string;
  readonly name: string;
  readonly link: Link;

  constructor(amqpUrl: string) {
    this.amqpUrl = amqpUrl;
    this.name = vhostOf(amqpUrl);
    this.link = new Link(amqpUrl);
  }

  /** Makes a new vhost on the same broker, open to the same account. */
  async createSibling(management: Management, name: string): Promise<Vhost> {
    await management.call("PUT", ["vhosts", name], { description: "keel's scratch space; safe to delete" });
    await management.call("PUT", ["permissions", name, userOf(this.amqpUrl)], {
      configure: ".*",
      write: ".*",
      read: ".*",
    });
    return new Vhost(withVhost(this.amqpUrl, name));
  }

  /** Anything but a plain "not found" counts as being there. */
  async firstExisting(resources: Resource[]): Promise<Resource | undefined> {
    for (const resource of resources) {
      try {
        const check = resource.kind === "queue" ? "checkQueue" : "checkExchange";
        await this.link.request<unknown>((channel) => channel[check](resource.name));
        return resource;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (error.code !== 404) return resource;
      }
    }
    return undefined;
  }

  async remove(resources: Resource[]): Promise<void> {
    for (const resource of resources) {
      await this.link.tryRequest((channel) => changeTopology(channel, { verb: "delete", ...resource }));
    }
  }

  /** Takes away all that the steps can have built. */
  async undo(steps: readonly Step[]): Promise<void> {
    await this.remove(namesIn(steps).declared);
    for (const step of steps) {
      if (step.verb === "bind" && step.to === "exchange" && isBuiltIn(step.source) && isBuiltIn(step.destination)) {
        await this.link.tryRequest((channel) => changeTopology(channel, { ...step, verb: "unbind" }));
      }
    }
  }
}
