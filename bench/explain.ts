import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rulesFor } from "../src/engine/rules.ts";
import { openSource } from "../src/explain/source.ts";
import { open } from "../src/play/opening.ts";
import { Playground } from "../src/play/playground.ts";
import { frameOf } from "../src/ui/play-frame.ts";
import { KEEL, node, type Row, sideBySide } from "./measure.ts";

function tableOf(size: number, folder: string): string {
  const file = join(folder, `${size}.json`);
  const bindings = Array.from({ length: size }, (_, n) => ({
    source: "events",
    destination: `q.${n % (size / 10)}`,
    destination_type: "queue",
    routing_key: `team${n % 97}.*.event${n}.#`,
  }));
  writeFileSync(file, JSON.stringify(bindings));
  return file;
}

export default async function measure(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "keel-bench-"));
  const key = "team5.eu.event5.retry";
  const explain =
    (...args: string[]) =>
    () =>
      node([KEEL, "explain", ...args]);
  try {
    const [small = "", large = "", huge = ""] = [100, 10_000, 100_000].map((size) => tableOf(size, folder));
    const [bare = 0, lab = 0] = await sideBySide(11, () => node(["-e", "0"]), explain("01"));
    const [tenth = 0, whole = 0] = await sideBySide(3, explain(large, key), explain(huge, key));
    const beside = { what: "`node -e 0`", value: bare };
    const rows: Row[] = [
      { what: "`keel explain 01`", value: lab, unit: "ms", beside, goal: { atMost: 4 } },
      {
        what: "`keel explain`, 100,000 bindings",
        value: whole,
        unit: "ms",
        beside: { what: "10,000", value: tenth },
        goal: { atMost: 11 },
      },
    ];
    for (const [size, file] of Object.entries({ "100": small, "10,000": large })) {
      const playground = new Playground(open(await openSource(file, {}), rulesFor()));
      const view = { typed: key, cursor: 0, page: 0, columns: 80, rows: 23, lang: "zh" } as const;
      const [value = 0] = await sideBySide(11, () => frameOf(playground, view));
      rows.push({ what: `\`keel play\`, the frame for a key press, ${size} bindings`, value, unit: "ms" });
    }
    return rows;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
