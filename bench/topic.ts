import fc from "fast-check";
import { Qlobber } from "qlobber";
import { envelopeOf, Router } from "../src/engine/router.ts";
import { countHashWords } from "../src/engine/topic.ts";
import type { Binding } from "../src/engine/topology.ts";
import { type Row, sideBySide } from "./measure.ts";

const KEYS = 100_000;
const seed = Number(process.env.KEEL_SEED ?? 1);

/** Keys of two to six words, from a vocabulary that grows with the table. A quarter of a pattern's later words are wildcards. */
function workload(size: number): { patterns: string[]; keys: string[] } {
  const word = fc.noBias(fc.nat(Math.ceil(Math.sqrt(size)))).map((n) => `${["order", "pay", "user"][n % 3]}${n}`);
  const part = fc.oneof({ arbitrary: word, weight: 12 }, { arbitrary: fc.constant("*"), weight: 3 }, fc.constant("#"));
  const dotted = (rest: fc.Arbitrary<string>): fc.Arbitrary<string[]> =>
    fc.noBias(fc.tuple(word, fc.array(rest, { minLength: 1, maxLength: 5 }))).map((words) => words.flat());
  const accepted = dotted(part).filter((words) => countHashWords(words.join(".")) <= 2);
  const patterns = fc.sample(accepted, { seed, numRuns: size }).map((words) => words.join("."));
  // Half of the keys are made to fit some pattern. Each is a flat string, as it is when read from a file or a socket.
  const keys = fc.sample(dotted(word), { seed: seed + 1, numRuns: KEYS }).map((words, index) => {
    const fitted = patterns[(index * 7919) % size]?.replace(/[*#]/g, words.at(-1) ?? "") ?? "";
    return Buffer.from(index % 2 ? fitted : words.join(".")).toString();
  });
  return { patterns, keys };
}

async function compare(size: number): Promise<Row> {
  const { patterns, keys } = workload(size);
  const bindings = patterns.map(
    (key, index): Binding => ({ source: "amq.topic", to: "queue", destination: `q${index}`, key, arguments: {} }),
  );
  const queues = bindings.map(({ destination }) => ({ name: destination, durable: true, arguments: {} }));
  const router = new Router({ queues, bindings });
  const qlobber = new Qlobber();
  for (const { key, destination } of bindings) qlobber.add(key, destination);

  const ours = (key: string): string[] => router.route("amq.topic", envelopeOf(key));
  const theirs = (key: string): string[] => qlobber.match(key);
  for (const key of keys.slice(0, 5000)) {
    if (`${ours(key).sort()}` !== `${[...new Set(theirs(key))].sort()}`) throw new Error(`They differ on ${key}`);
  }
  const routeAll = (route: typeof ours) => () => keys.reduce((copies, key) => copies + route(key).length, 0);
  const [value = 0, other = 0] = (await sideBySide(7, routeAll(ours), routeAll(theirs))).map((ms) => KEYS / ms);
  return {
    what: `topic routing, ${size.toLocaleString("en")} bindings`,
    value,
    unit: "keys/ms",
    beside: { what: "`qlobber`", value: other },
    goal: { atLeast: 2 },
  };
}

export default async function measure(): Promise<Row[]> {
  return [await compare(10), await compare(1000), await compare(100_000)];
}
