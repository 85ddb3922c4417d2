import { declarations, type Step } from "../../engine/steps.ts";
import type { Binding } from "../../engine/topology.ts";
import { type Names, namesIn, resourceIdentity } from "../../scenario/names.ts";
import { changeTopology, type TopologyStep } from "../driver/declare.ts";
import type { Management } from "../management.ts";
import type { Place } from "./place.ts";
import { Scratch } from "./scratch.ts";
import type { Vhost } from "./vhost.ts";

const SCRATCH_VHOST = "keel.scratch";

/** keel's own broker: what is to be kept runs in `/lab`, beside what the student built there. */
export class LabPlace implements Place {
  private readonly lab: Vhost;
  private readonly management: Management;
  private readonly scratch: Scratch;
  private bindings: Promise<Binding[]> | undefined;

  constructor(lab: Vhost, management: Management) {
    this.lab = lab;
    this.management = management;
    this.scratch = new Scratch(lab, management, SCRATCH_VHOST);
  }

  async use<T>(steps: readonly Step[], keep: boolean, work: (vhost: Vhost) => Promise<T>): Promise<T> {
    if (!keep) return this.scratch.use(steps, keep, work);
    const names = namesIn(steps);
    if (!(await this.isEntangled(names))) {
      await this.lab.remove(names.declared);
      return work(this.lab);
    }
    // Resetting would cut the student's bindings, and not resetting would change the result.
    return this.scratch.use(steps, keep, async (vhost) => {
      const result = await work(vhost);
      await this.copyTopology(vhost);
      return result;
    });
  }

  close(): Promise<void> {
    return this.scratch.close();
  }

  /** Whether something that is not the scenario's is bound to its names, or has a name that it expects to be free. */
  private async isEntangled({ declared, mentioned }: Names): Promise<boolean> {
    const own = new Set(declared.map(resourceIdentity));
    this.bindings ??= this.management.bindings(this.lab.name);
    const crosses = ({ source, to, destination }: Binding): boolean =>
      own.has(resourceIdentity({ kind: "exchange", name: source })) !==
      own.has(resourceIdentity({ kind: to, name: destination }));
    return (await this.bindings).some(crosses) || (await this.lab.firstExisting(mentioned)) !== undefined;
  }

  private async copyTopology(from: Vhost): Promise<void> {
    // A restart in the scratch vhost has cut this link too.
    await this.lab.link.close();
    for (const step of declarations(await this.management.topology(from.name))) {
      await this.lab.link.tryRequest((channel) => changeTopology(channel, step as TopologyStep));
    }
  }
}
