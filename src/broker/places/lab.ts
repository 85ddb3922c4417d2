import { declarations, type Step } from "../../engine/steps.ts";
import type { Binding } from "../../engine/topology.ts";
import { namesIn, resourceIdentity } from "../../scenario/names.ts";
import { changeTopology, type TopologyStep } from "../driver/declare.ts";
import type { Management } from "../management.ts";
import type { Place } from "./place.ts";
import { endsOf, isAsGoodAsNew } from "./reuse.ts";
import { Scratch } from "./scratch.ts";
import type { Vhost } from "./vhost.ts";

const SCRATCH_VHOST = "keel.scratch";

/** keel's own broker: what is to be kept runs in `/lab`, beside what the student built there. */
export class LabPlace implements Place {
  private readonly lab: Vhost;
  private readonly management: Management;
  private readonly scratch: Scratch;
  /** As they were before this run, which has since changed those of the `used` names. */
  private bindings: Promise<Binding[]> | undefined;
  private readonly used = new Set<string>();

  constructor(lab: Vhost, management: Management) {
    this.lab = lab;
    this.management = management;
    this.scratch = new Scratch(lab, management, SCRATCH_VHOST);
  }

  async use<T>(steps: readonly Step[], keep: boolean, work: (vhost: Vhost) => Promise<T>): Promise<T> {
    if (!keep) return this.scratch.use(steps, keep, work);
    const { declared, mentioned } = namesIn(steps);
    const own = new Set(declared.map(resourceIdentity));
    this.bindings ??= this.management.bindings(this.lab.name);
    const present = (await this.bindings).filter((binding) => endsOf(binding).some((end) => own.has(end)));
    const isRebuilt = [...own].some((name) => this.used.has(name));
    for (const name of own) this.used.add(name);
    // Is something that is not the scenario's bound to its names, or called by a name that it expects to be free?
    const isEntangled =
      present.some((binding) => endsOf(binding).some((end) => !own.has(end))) ||
      (await this.lab.firstExisting(mentioned));
    if (!isEntangled) {
      if (isRebuilt || !(await isAsGoodAsNew(steps, present, this.lab.link))) await this.lab.remove(declared);
      return work(this.lab);
    }
    // Resetting would cut the student's bindings, and not resetting would change the result.
    return this.scratch.use(steps, keep, async (vhost) => {
      const result = await work(vhost);
      // A restart has cut this link too.
      if (steps.some(({ verb }) => verb === "restart")) await this.lab.link.close();
      await this.copyTopology(vhost);
      return result;
    });
  }

  close(): Promise<void> {
    return this.scratch.close();
  }

  private async copyTopology(from: Vhost): Promise<void> {
    for (const step of declarations(await this.management.topology(from.name))) {
      await this.lab.link.tryRequest((channel) => changeTopology(channel, step as TopologyStep));
    }
  }
}
