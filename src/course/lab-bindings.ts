import { engineRunner } from "../broker/engine-runner.ts";
import type { Runner } from "../broker/types.ts";
import { type Binding, DEFAULT_EXCHANGE } from "../engine/topology.ts";
import type { Trial } from "./lab-run.ts";

export interface BindingTable {
  /** False when the engine worked them out, as it must where no management API can list them. */
  fromBroker: boolean;
  rows: Binding[];
}

/** What `rabbitmqctl list_bindings` lists after these trials: each queue's default binding, then the declared ones. */
export async function bindingTable(runner: Runner, trials: readonly Trial[]): Promise<BindingTable> {
  const topology = await runner.topology();
  if (!topology) {
    const engine = engineRunner(runner.info.version);
    for (const { experiment, observed, predicted } of trials) {
      if (observed && predicted) await engine.run(experiment.scenario, { keep: true });
    }
    return bindingTable(engine, trials);
  }
  const implied = topology.queues.map(
    ({ name }): Binding => ({ source: DEFAULT_EXCHANGE, to: "queue", destination: name, key: name, arguments: {} }),
  );
  const order = ({ source, key, destination }: Binding): string => `${source}\0${destination}\0${key}`;
  const rows = [...implied, ...topology.bindings].sort((a, b) => (order(a) < order(b) ? -1 : 1));
  return { fromBroker: runner.info.kind !== "sim", rows };
}
