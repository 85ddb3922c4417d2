import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadLabs } from "../src/course/lab.ts";
import { KEEL, node, type Row, sideBySide } from "./measure.ts";
import { stockBootMs } from "./stock.ts";

/** Each lab through the CLI, on a container that is already up and on the engine. */
export default async function measure(): Promise<Row[]> {
  const beside = { what: "a stock container's boot", value: await stockBootMs() };
  const env = { KEEL_HOME: mkdtempSync(join(tmpdir(), "keel-bench-")) };
  const rows: Row[] = [];
  try {
    node([KEEL, "up", "--broker", "container"], env);
    for (const { id, experiments } of await loadLabs()) {
      const steps = experiments.flatMap(({ scenario }) => scenario.steps);
      const controlsBroker = steps.some(({ verb }) => verb === "restart" || verb === "alarm");
      const waitMs = steps.reduce((sum, step) => sum + (step.verb === "wait" ? step.ms : 0), 0);
      const on = (broker: string) => () => node([KEEL, "lab", id, "--broker", broker], env);
      const [real = 0, simulated = 0] = await sideBySide(controlsBroker ? 1 : 3, on("container"), on("sim"));
      const remark = controlsBroker
        ? ", with its restart and alarms"
        : waitMs > 0
          ? `, less ${waitMs} ms of waits`
          : "";
      const goal = controlsBroker ? undefined : { atMost: 0.1 };
      rows.push(
        { what: `lab ${id}, warm container${remark}`, value: real - waitMs, unit: "ms", beside, goal },
        { what: `lab ${id}, engine`, value: simulated, unit: "ms", beside },
      );
    }
  } finally {
    node([KEEL, "down"], env);
    rmSync(env.KEEL_HOME, { recursive: true, force: true });
  }
  return rows;
}
