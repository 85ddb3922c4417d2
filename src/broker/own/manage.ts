import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import type { BrokerRequest, Endpoints, Progress, Runner } from "../types.ts";
import { acquire, running } from "./acquire.ts";
import { findHome, removeIfEmpty } from "./home.ts";
import { hostOf, type Output } from "./host.ts";
import { lock } from "./lock.ts";
import { type Kind, kindsFor, readRecord, readRecords } from "./record.ts";

export type RunningBroker = Endpoints & Pick<Runner, "info" | "passedOver">;

/** Starts keel's broker unless it is up, and logs in to it. */
export async function up(request: BrokerRequest, progress: Progress): Promise<RunningBroker> {
  const { broker, passedOver } = await acquire(request, progress);
  if (!broker) throw new BrokerError(ownText.noneToBeHad(passedOver));
  try {
    const { kind, amqpUrl, managementUrl } = broker;
    return { info: { kind, version: await versionAt(amqpUrl) }, passedOver, amqpUrl, managementUrl };
  } finally {
    await broker.release();
  }
}

export async function versionAt(amqpUrl: string): Promise<string> {
  const { connect, versionOf } = await import("../driver/connection.ts");
  const connection = await connect(amqpUrl);
  const version = versionOf(connection);
  await connection.close();
  return version;
}

/** Removes keel's brokers with their data, even those that the state folder has lost track of. */
export async function down(broker: string, progress: Progress): Promise<Kind[]> {
  const [{ remove }, { forgetFailure }] = await Promise.all([import("./lifecycle.ts"), import("./pull.ts")]);
  const home = findHome();
  const unlock = await lock(home.id, progress);
  try {
    const removed: Kind[] = [];
    // The container is last, so that an engine which is down stands in nothing else's way.
    for (const kind of kindsFor(broker).toReversed()) {
      const known = readRecord(home, kind) !== undefined;
      const found = await remove(home, kind).catch((error) => {
        if (known || !(error instanceof BrokerError)) throw error;
      });
      if (found) removed.push(kind);
    }
    forgetFailure(home);
    removeIfEmpty(home.folder);
    return removed;
  } finally {
    unlock();
  }
}

/** Runs `rabbitmqctl`. It takes no lock, so that a student can watch a lab while it runs. */
export async function ctl(args: string[], broker: string): Promise<Output> {
  const kinds = kindsFor(broker);
  const home = findHome();
  const records = readRecords(home).filter(({ kind }) => kinds.includes(kind));
  // After `stop_app` a node takes no clients, but it does take `start_app`.
  const record = (await running(records)) ?? records[0];
  const host = record && (await hostOf(home, record.kind));
  if (!record || !host || (await host.status()) !== "running") throw new BrokerError(ownText.notRunning);
  return host.ctl(record, args);
}
