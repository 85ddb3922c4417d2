// Needs Linux and root, for the small disk. KEEL_TRIALS=1-50,77 picks the trials, each of which is its own seed.
// KEEL_TRIAL_SECONDS stops them early.
// KEEL_TEST_BROKER picks the broker. With KEEL_KILL_ENGINE and KEEL_START_ENGINE, the container engine is killed too.
import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readState } from "../src/classroom/output/state.ts";
import { build, isIntact, JOBS, restore, type Snapshot, snapshotOf, writeUsersFiles } from "./faults/jobs.ts";
import { ON_BROKER, ON_KEEL, onEngine, type Pick } from "./faults/kinds.ts";
import { type Outcome, World } from "./faults/world.ts";
import { elapsedMs, type Row } from "./measure.ts";

const { KEEL_TRIALS = "1-200", KEEL_TRIAL_SECONDS, KEEL_KILL_ENGINE, KEEL_START_ENGINE } = process.env;
const ON_ENGINE = KEEL_KILL_ENGINE && KEEL_START_ENGINE ? onEngine(KEEL_KILL_ENGINE, KEEL_START_ENGINE) : {};
const HONEST_ENDS = [0, 2, 3, 130, "SIGINT", "SIGKILL"];
const MOMENTS = Array.from({ length: 100 }, (_none, index) => index / 100);

/** An undisturbed run of one job. */
interface Reference {
  stdout: string;
  files: Snapshot;
  ms: number;
}

interface Bench {
  world: World;
  usersFiles: Snapshot;
  references: Map<string[], Reference>;
  bootMs: number;
  url: string;
}

export default async function measure(): Promise<Row[]> {
  const deadline = Date.now() + Number(KEEL_TRIAL_SECONDS ?? Number.POSITIVE_INFINITY) * 1000;
  const world = new World();
  const counts = { run: 0, failed: 0 };
  try {
    await writeUsersFiles(world);
    writeFileSync(join(world.home, "notes.txt"), "the user's");
    const bootMs = await elapsedMs(() => world.address());
    const url = await world.address();
    const bench: Bench = { world, usersFiles: snapshotOf(world.work), references: new Map(), bootMs, url };
    await build(url);
    for (const seed of KEEL_TRIALS.split(",").flatMap(seedsIn)) {
      if (Date.now() > deadline) break;
      counts.run++;
      if (!(await trial(bench, seed))) counts.failed++;
    }
  } finally {
    await world.close();
  }
  return [
    { what: `failures in ${counts.run} fault trials`, value: counts.failed, unit: "trials", goal: { atMost: 0 } },
  ];
}

function seedsIn(range: string): number[] {
  const [first = 1, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_none, index) => first + index);
}

function picker(seed: number): Pick {
  let draws = 0;
  return (choices) => {
    const number = createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE();
    return choices[number % choices.length] as (typeof choices)[number];
  };
}

async function trial(bench: Bench, seed: number): Promise<boolean> {
  const { world } = bench;
  const pick = picker(seed);
  const command = pick(["lab", "lab", "verify", "capture", "grade"]);
  const job = pick(JOBS[command] ?? []);
  const onBroker = Object.entries({ ...ON_BROKER, ...ON_ENGINE });
  const [name, fault] = pick([
    ...Object.entries(ON_KEEL),
    ...(command === "grade" ? [] : [...onBroker, ...Object.entries(ON_ENGINE)]),
  ]);
  const broker = ["lab", "verify"].includes(command) ? pick(["up", "up", "up", "stopped", "absent"]) : "up";
  const reference = await referenceFor(bench, job);

  restore(world.work, bench.usersFiles);
  if (broker === "stopped") await world.killBroker();
  if (broker === "absent") await world.keel("down");
  const moment = Math.round(pick(MOMENTS) * (reference.ms + (broker === "up" ? 0 : bench.bootMs)));
  const run = world.keel(...job);
  const late = await Promise.race([run.then(() => true), sleep(moment, false)]);
  const { mend, tidy, wipesBroker } = await fault({ world, run, url: bench.url, pick });
  const outcome = await run;
  const complaints = judge(bench, reference, outcome, name === "close the pipe");
  mend?.();

  const isEmpty = wipesBroker || broker === "absent";
  // `capture` starts no broker, and its message says to run `keel up`.
  if (command === "capture") await world.address().then((url) => (isEmpty ? build(url) : undefined), String);
  if (command === "grade" && outcome.end === 0) restore(world.work, bench.usersFiles);
  const started = performance.now();
  const next = await world.keel(...job);
  if (next.stderr === "") reference.ms = performance.now() - started;
  const again = next.end === 0 ? judge(bench, reference, next, false) : [`ended with ${next.end}: ${next.stderr}`];
  complaints.push(...again.map((complaint) => `the next run ${complaint}`));
  if (command !== "grade") complaints.push(...(await judgeBroker(bench, isEmpty)));
  tidy?.();

  const verdict = complaints.length > 0 ? `FAILED: ${complaints.join("; ")}\n${outcome.stderr}` : "ok";
  const when = late ? "after the end" : `at ${moment} ms`;
  console.error(`${seed} | ${world.kind} ${broker} | ${job.join(" ")} | ${name} ${when} | ${outcome.end} | ${verdict}`);
  return complaints.length === 0;
}

async function referenceFor({ world, usersFiles, references }: Bench, job: string[]): Promise<Reference> {
  const known = references.get(job);
  if (known) return known;
  restore(world.work, usersFiles);
  const started = performance.now();
  const { end, stdout, stderr } = await world.keel(...job);
  if (end !== 0) throw new Error(`keel ${job.join(" ")} fails with no fault: ${stdout}${stderr}`);
  const reference = { stdout, ms: performance.now() - started, files: snapshotOf(world.work) };
  references.set(job, reference);
  return reference;
}

/** A run may stop early and say why. What it did print or write must be what an undisturbed run does. */
function judge({ world, usersFiles }: Bench, reference: Reference, outcome: Outcome, unread: boolean): string[] {
  const { end, stdout, stderr } = outcome;
  const files = snapshotOf(world.work);
  const isRight = (file: string): boolean => timeless(files.get(file)) === timeless(reference.files.get(file));
  const isUntouched = (file: string): boolean => end !== 0 && files.get(file) === usersFiles.get(file);
  // `verify` reports a lost broker as an error, which is neither a pass nor a difference.
  const ownsUp = (text = ""): boolean =>
    end !== 0 && /<error.*<\/testsuites>/s.test(text) && !text.includes("<failure");
  // While `grade` moves its results in, its own record is a third whole version, which lists both old and new.
  const isMidway = (file: string): boolean => end !== 0 && file.endsWith("state.json") && readState(file) !== undefined;
  const checks = {
    [`ended with ${end}`]: HONEST_ENDS.includes(end),
    "gave no reason": ![2, 3].includes(Number(end)) || unread || stderr !== "",
    "showed a stack trace": !/^\s+at /m.test(stderr),
    [`printed a wrong result: ${stdout.slice(-600)}`]:
      end === 0 && !unread ? stdout === reference.stdout : reference.stdout.startsWith(stdout),
    "lost a file in the state folder": existsSync(join(world.home, "notes.txt")),
  };
  return [
    ...Object.keys(checks).filter((complaint) => !checks[complaint]),
    ...[...reference.files.keys()]
      .filter((file) => !isRight(file) && !isUntouched(file) && !isMidway(file) && !ownsUp(files.get(file)))
      .map((file) => `spoilt ${file}`),
  ];
}

function timeless(text: string | undefined): string | undefined {
  // A workbook is a zip, with the time in its headers; its last record shows that it is whole.
  if (text?.startsWith("PK")) return text.slice(-22, -18);
  return text?.replace(/\d{4}-\d\d-\d\d[T ][\d:.]+|time="[\d.]+"/g, "");
}

async function judgeBroker(bench: Bench, isEmpty: boolean): Promise<string[]> {
  const { world } = bench;
  const complaints: string[] = [];
  bench.url = await world.address().catch(async (error) => {
    complaints.push(String(error));
    await world.keel("down");
    return world.address();
  });
  const count = (await world.brokers()).length;
  if (count !== 1) complaints.push(`${count} brokers are left`);
  const intact = await isIntact(bench.url);
  if (!intact && !isEmpty) complaints.push("the student's queue or message is lost");
  // This publishes, so it also waits out any alarm.
  const blocked = await Promise.race([build(bench.url), sleep(60_000, true, { ref: false })]);
  return blocked ? [...complaints, "an alarm is left"] : complaints;
}
