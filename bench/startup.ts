import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { KEEL, node, type Row, sideBySide } from "./measure.ts";

export default async function measure(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "keel-bench-"));
  const sheet = join(folder, "answers.yaml");
  node([KEEL, "start", "01", "--student", "20260001", "--out", sheet]);
  const calls = {
    "`keel lab 01 --broker sim`": ["lab", "01", "--broker", "sim"],
    "`keel check`": ["check", sheet],
    "`keel explain PATTERN KEY`": ["explain", "order.*.error", "order.pay.retry.error"],
    "`keel --help`": ["--help"],
  };
  const works = Object.values(calls).map((args) => () => node([KEEL, ...args], {}, 1));
  const [bare = 0, ...times] = await sideBySide(41, () => node(["-e", "0"]), ...works);
  rmSync(folder, { recursive: true });
  return Object.keys(calls).map((what, index) => ({
    what,
    value: times[index] ?? 0,
    unit: "ms",
    beside: { what: "`node -e 0`", value: bare },
    goal: { atMost: 4 },
  }));
}
