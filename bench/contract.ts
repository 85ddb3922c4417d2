import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { KEEL, node, type Row, sideBySide } from "./measure.ts";
import { stockBootMs } from "./stock.ts";

const TYPES = ["topic", "topic", "direct", "headers"];
const TAILS = ["created", "*", "#", "*.error", "#.paid"];

/**
 * Definitions with five bindings to a queue. Half are on one topic exchange, which has an alternate exchange, and
 * the rest on exchanges behind it. `drifted` removes, adds to or changes about 2% of the bindings.
 */
export function definitions(size: number, drifted: boolean): object {
  const range = (length: number): number[] => Array.from({ length }, (_, n) => n);
  const teams = size / 250;
  const toQueue = { destination_type: "queue", arguments: {} };
  const bindings = range(size - teams - 1).flatMap((n) => {
    const team = (n >> 1) % teams;
    const type = n % 2 === 0 ? "topic" : TYPES[team % TYPES.length];
    const key = `${n % 2 === 0 ? "all" : `team${team}`}.item${n}.${type === "direct" ? "done" : (TAILS[n % 7] ?? "*.*")}`;
    const row = {
      ...toQueue,
      source: n % 2 === 0 ? "hub" : `team${team}`,
      destination: `q${Math.floor(n / 5)}`,
      routing_key: key,
      arguments: type === "headers" ? { "x-match": "all", region: `r${n % 9}`, item: n } : {},
    };
    if (!drifted || n % 53 !== 0) return [row];
    const changed = { ...row, routing_key: `${key}.*` };
    return [[], [row, changed], [changed]][n % 3] ?? [];
  });
  const toExchange = { source: "hub", destination_type: "exchange", arguments: {} };
  return {
    exchanges: [
      { name: "hub", type: "topic", arguments: { "alternate-exchange": "amq.fanout" } },
      ...range(teams).map((n) => ({ name: `team${n}`, type: TYPES[n % TYPES.length] })),
    ],
    queues: [...range(size / 5).map((n) => ({ name: `q${n}` })), { name: "unrouted" }],
    bindings: [
      ...bindings,
      ...range(teams).map((n) => ({ ...toExchange, destination: `team${n}`, routing_key: `team${n}.#` })),
      { ...toQueue, source: "amq.fanout", destination: "unrouted", routing_key: "" },
    ],
  };
}

function comparison(folder: string, size: number): () => void {
  const [before = "", after = ""] = [false, true].map((drifted) => {
    const file = join(folder, `${size}-${drifted}.json`);
    writeFileSync(file, JSON.stringify(definitions(size, drifted)));
    return file;
  });
  return () => {
    const output = node([KEEL, "contract", before, "--against", after, "--json"], {}, 1);
    if (!output.includes('"stops"') || output.includes('"undecided"')) throw new Error("the effects were not decided");
  };
}

export default async function measure(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "keel-bench-"));
  try {
    const [usual = 0, large = 0] = await sideBySide(3, comparison(folder, 10_000), comparison(folder, 100_000));
    const what = (size: string): string => `\`keel contract\`, two tables of ${size} bindings, with effects`;
    return [
      {
        what: what("10,000"),
        value: usual,
        unit: "ms",
        beside: { what: "a stock container's boot", value: await stockBootMs() },
        goal: { atMost: 0.1 },
      },
      {
        what: what("100,000"),
        value: large,
        unit: "ms",
        beside: { what: "10,000", value: usual },
        goal: { atMost: 11 },
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
