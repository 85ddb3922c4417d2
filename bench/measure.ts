import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const KEEL = join(import.meta.dirname, "../dist/cli/keel.js");

/** One figure beside what it is compared with, both from the same run. */
export interface Row {
  what: string;
  value: number;
  unit: string;
  beside?: { what: string; value: number };
  /** On `value / beside.value`, or on `value` when nothing is beside it. */
  goal?: { atMost: number } | { atLeast: number };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a busy moment hits all alike. */
export async function sideBySide(rounds: number, ...works: (() => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index]?.push(await elapsedMs(work));
  }
  return times.map(median);
}

/** Runs Node to its end, and fails on an exit code above `worstExit`. */
export function node(args: string[], env: NodeJS.ProcessEnv = {}, worstExit: number = 0): string {
  const { NODE_EXTRA_CA_CERTS: _slowsEveryStart, ...inherited } = process.env;
  const run = spawnSync(process.execPath, args, {
    env: { ...inherited, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if ((run.status ?? Number.POSITIVE_INFINITY) > worstExit) throw new Error(`node ${args.join(" ")}\n${run.stderr}`);
  return run.stdout;
}
