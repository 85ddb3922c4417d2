import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import type { Progress } from "../types.ts";
import { type Home, removeIfEmpty } from "./home.ts";
import { type Booting, type Host, hostOf, type Wish } from "./host.ts";
import { freePorts } from "./ports.ts";
import { answers } from "./probe.ts";
import { type BrokerRecord, type Kind, readRecord, removeRecord, writeRecord } from "./record.ts";

const BOOT_SECONDS = 180;

class BootFailure extends BrokerError {}

/** Starts a broker, on the data of the last one if that ever came up. */
export async function start(home: Home, kind: Kind, wish: Wish, progress: Progress): Promise<BrokerRecord> {
  const host = await hostOf(home, kind);
  const earlier = readRecord(home, kind);
  if (earlier?.state === "new") await host.remove();
  const image = await host.prepare(wish, progress);
  const password = earlier?.password ?? randomBytes(16).toString("hex");
  const attempt = async (keepsData: boolean = false): Promise<BrokerRecord> => {
    await host.stop();
    const ports = await freePorts(home, kind, earlier?.ports);
    // A broker that is still "new" is removed whole by the next run.
    const state = !keepsData && (await host.status()) === "absent" ? "new" : "restarting";
    return boot(home, host, { kind, state, alarms: [], password, ports, ...(image && { image }) });
  };
  // One failure may be chance, such as a port taken at the last moment. Two point to the data.
  const again = async (error: unknown): Promise<BrokerRecord> => {
    if (!(error instanceof BootFailure)) throw error;
    if (readRecord(home, kind)?.state === "new") await host.remove();
    return attempt();
  };
  try {
    return await progress(ownText.starting(kind), () => attempt().catch(again));
  } catch (error) {
    if (readRecord(home, kind)?.state === "new") await remove(home, kind).catch(() => {});
    else if (error instanceof BootFailure && host.setDataAside) {
      const restore = host.setDataAside();
      return progress(ownText.startingAfresh, () => attempt(true)).catch(async (again) => {
        await host.stop();
        restore();
        throw again;
      });
    }
    throw error;
  }
}

export async function restart(home: Home, record: BrokerRecord): Promise<void> {
  const host = await hostOf(home, record.kind);
  const restarting: BrokerRecord = { ...record, state: "restarting", alarms: [] };
  await writeRecord(home, restarting);
  await host.stop();
  await boot(home, host, restarting);
}

/** Says whether there was a broker. */
export async function remove(home: Home, kind: Kind): Promise<boolean> {
  const host = await hostOf(home, kind);
  const record = readRecord(home, kind);
  if (record && (await host.status()) === "absent" && (await answers(record))) {
    throw new BrokerError(ownText.outOfReach);
  }
  // A full disk must not stand in the way of freeing it.
  if (record) await writeRecord(home, { ...record, state: "new" }).catch(() => {});
  const found = await host.remove();
  removeRecord(home, kind);
  removeIfEmpty(home.folder);
  return found;
}

async function boot(home: Home, host: Host, record: BrokerRecord): Promise<BrokerRecord> {
  await writeRecord(home, record);
  await untilUp(record, await host.start(record)).catch(async (error) => {
    await host.stop().catch(() => {});
    throw error;
  });
  const up: BrokerRecord = { ...record, state: "up" };
  await writeRecord(home, up);
  return up;
}

async function untilUp(record: BrokerRecord, lastWords: Booting): Promise<void> {
  const deadline = Date.now() + BOOT_SECONDS * 1000;
  while (!(await answers(record))) {
    const words = await lastWords();
    if (words !== undefined) throw new BootFailure(ownText.bootFailed(record.kind, words));
    if (Date.now() > deadline) throw new BrokerError(ownText.bootTimedOut(record.kind, BOOT_SECONDS));
    await sleep(50);
  }
}
