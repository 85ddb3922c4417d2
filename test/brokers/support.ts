import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "amqplib";

export function output(program, args, options = {}) {
  return execFileSync(program, args, { encoding: "utf8", ...options }).trim();
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.parentPath}/${entry.name}`)
    .filter((file) => !file.includes("/plugins/"));
}

async function onChannel(url, work) {
  const connection = await connect(url);
  try {
    return await work(await connection.createConfirmChannel());
  } finally {
    await connection.close();
  }
}

/** What a student would be sorry to lose: a durable queue with one persistent message. */
export function buildSomething(url) {
  return onChannel(url, async (channel) => {
    await channel.assertQueue("mine");
    channel.sendToQueue("mine", Buffer.from("kept"), { persistent: true });
    await channel.waitForConfirms();
  });
}

export function depthOfSomething(url) {
  return onChannel(url, async (channel) => (await channel.checkQueue("mine")).messageCount);
}

export async function untilSaid(run, words) {
  for (let said = ""; !said.includes(words); ) said += await once(run.child.stderr, "data");
}
