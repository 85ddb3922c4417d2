import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, onChannel, type World } from "./world.ts";

export const JOBS: Record<string, string[][]> = {
  lab: [
    ["lab", "01"],
    ["lab", "02"],
    ["lab", "06", "--only", "restart"],
    ["lab", "06", "--only", "memory-alarm"],
  ],
  verify: [["verify", "01", "--junit", "verify.xml"]],
  capture: [["capture", "sheet.yaml", "--exercise", "order-errors"]],
  grade: [["grade", "class", "--out", "results"]],
};

const CLASS_SIZE = 150;

/** The text of each file in a folder. */
export type Snapshot = Map<string, string>;

export function snapshotOf(folder: string): Snapshot {
  return new Map(filesIn(folder).map((file) => [file, readFileSync(file, "latin1")]));
}

export function restore(folder: string, snapshot: Snapshot): void {
  for (const [file, text] of snapshotOf(folder)) if (snapshot.get(file) !== text) rmSync(file);
  rmSync(join(folder, "results"), { recursive: true, force: true });
  for (const [file, text] of snapshot) writeFileSync(file, text, "latin1");
}

/** A student's sheet and an instructor's class. */
export async function writeUsersFiles(world: World): Promise<void> {
  await world.keel("start", "01", "--student", "20260001", "--out", "sheet.yaml");
  mkdirSync(join(world.work, "class"));
  for (let student = 1; student <= CLASS_SIZE; student++) {
    const answer = `order-errors:\n    bindings: ["order.${student % 3 ? "#" : "*"}.error"]`;
    writeFileSync(
      join(world.work, `class/${student}.yaml`),
      `lab: "01"\nstudent: "${student}"\nanswers:\n  ${answer}\n`,
    );
  }
}

/** What the student has on the broker: an answer to capture, and a message waiting in it. */
export function build(url: string): Promise<void> {
  return onChannel(url, async (channel) => {
    await channel.assertExchange("lab.ex.topic.demo", "topic");
    await channel.assertQueue("lab.demo.errors");
    await channel.bindQueue("lab.demo.errors", "lab.ex.topic.demo", "order.#.error");
    await channel.purgeQueue("lab.demo.errors");
    channel.publish("lab.ex.topic.demo", "order.error", Buffer.from("kept"), { persistent: true });
    await channel.waitForConfirms();
  });
}

export function isIntact(url: string): Promise<boolean> {
  return onChannel(url, async (channel) => (await channel.checkQueue("lab.demo.errors")).messageCount === 1).catch(
    () => false,
  );
}
