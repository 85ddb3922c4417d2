import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { elapsedMs, KEEL, median, node, type Row } from "./measure.ts";
import { onStockContainerMs } from "./stock.ts";

const ROUNDS = 3;

/** `keel lab 01` with the image present and no broker, then again, beside the same lab on a new stock container. */
export default async function measure(): Promise<Row[]> {
  const KEEL_HOME = mkdtempSync(join(tmpdir(), "keel-bench-"));
  const keel = (...args: string[]): string => node([KEEL, ...args], { KEEL_HOME });
  const lab = (broker: string): string => keel("lab", "01", "--broker", broker);
  const times = { stock: [] as number[], first: [] as number[], second: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.stock.push(await onStockContainerMs((url) => lab(url.replace("//", "//guest:guest@"))));
    try {
      times.first.push(await elapsedMs(() => lab("container")));
      times.second.push(await elapsedMs(() => lab("container")));
    } finally {
      keel("down");
    }
  }
  rmSync(KEEL_HOME, { recursive: true });
  const beside = { what: "a new stock `RabbitMQContainer`", value: median(times.stock) };
  return [
    { what: "`keel lab 01`, no broker yet", value: median(times.first), unit: "ms", beside, goal: { atMost: 1 / 2 } },
    { what: "`keel lab 01`, broker up", value: median(times.second), unit: "ms", beside, goal: { atMost: 1 / 20 } },
  ];
}
