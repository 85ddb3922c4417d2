import { BrokerError, type Problem, UserError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import type { BrokerRequest, OwnBroker, Progress } from "../types.ts";
import { clearAlarms, recheckDisk } from "./alarms.ts";
import { findHome, type Home } from "./home.ts";
import { hostOf } from "./host.ts";
import { lock, type Unlock } from "./lock.ts";
import { answers, hasDiskAlarm } from "./probe.ts";
import { type BrokerRecord, endpointsOf, kindsFor, markUsed, readRecords } from "./record.ts";

interface Found {
  record?: BrokerRecord | undefined;
  passedOver: Problem[];
}

/** Gets keel's broker for `auto`, `container` or `local`. No other keel can use it until it is released. */
export async function acquire(
  request: BrokerRequest,
  progress: Progress,
): Promise<{ broker?: OwnBroker; passedOver: Problem[] }> {
  return hold(request.rm ?? false, progress, (home) => findOrStart(home, request, progress));
}

/** keel's broker if one is up. It never starts one. */
export async function acquireRunning(
  progress: Progress = (_label, work) => work(() => {}),
  broker: string = "auto",
): Promise<OwnBroker | undefined> {
  const find = async (home: Home): Promise<Found> => ({
    record: await running(readRecords(home).filter(({ kind }) => kindsFor(broker).includes(kind))),
    passedOver: [],
  });
  return (await hold(false, progress, find)).broker;
}

export async function running(records: BrokerRecord[]): Promise<BrokerRecord | undefined> {
  for (const record of records) if (record.state === "up" && (await answers(record))) return record;
  return undefined;
}

async function hold(rm: boolean, progress: Progress, find: (home: Home) => Promise<Found>): ReturnType<typeof acquire> {
  const home = findHome();
  const unlock = await lock(home.id, progress);
  try {
    const { record, passedOver } = await find(home);
    if (!record) {
      unlock();
      return { passedOver };
    }
    const broker = lend(home, record, rm, unlock);
    if (record.alarms.length > 0) await progress(ownText.clearingAlarms, () => clearAlarms(broker));
    if (await hasDiskAlarm(record)) await recheckDisk(broker);
    return { broker, passedOver };
  } catch (error) {
    unlock();
    throw error;
  }
}

async function findOrStart(home: Home, { broker, image }: BrokerRequest, progress: Progress): Promise<Found> {
  const named = broker !== "auto";
  const all = readRecords(home);
  const records = all.filter(({ kind }) => kindsFor(broker).includes(kind));
  const record = await running(records);
  if (record) {
    if (record !== all[0]) markUsed(home, record.kind);
    if (record.image && image && record.image !== image) {
      if (!named) return { record, passedOver: [ownText.otherImage(record.image, image)] };
      await (await hostOf(home, record.kind)).prepare({ image, named }, progress);
    }
    return { record, passedOver: [] };
  }
  const { start } = await import("./lifecycle.ts");
  const passedOver: Problem[] = [];
  // A stopped broker comes first, because it holds what the student built.
  const stopped = records.filter(({ state }) => state !== "new").map(({ kind }) => kind);
  // So does a node that was left booting or whose record is lost: a container would run beside it.
  if (!named && (await (await hostOf(home, "local")).status()) !== "absent") stopped.push("local");
  for (const kind of new Set([...stopped, ...kindsFor(broker)])) {
    try {
      return { record: await start(home, kind, { image, named }, progress), passedOver };
    } catch (error) {
      const problem = problemOf(error);
      if (named) throw new BrokerError(problem);
      passedOver.push(problem);
    }
  }
  return { passedOver };
}

/** Why a kind of broker cannot be had. A fault of keel's own is thrown on. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof UserError)) throw error;
  return error.place ? ownText.aboutFile(error.place.file, error.problem) : error.problem;
}

function lend(home: Home, record: BrokerRecord, rm: boolean, unlock: Unlock): OwnBroker {
  const { kind } = record;
  return {
    kind,
    ...endpointsOf(record),
    async ctl(args) {
      const { code, stdout, stderr } = await (await hostOf(home, kind)).ctl(record, args);
      if (code !== 0) throw new BrokerError(ownText.ctlFailed(args[0] ?? "", stderr || stdout));
      return stdout;
    },
    restart: async () => (await import("./lifecycle.ts")).restart(home, record),
    async release() {
      try {
        if (rm) await (await import("./lifecycle.ts")).remove(home, kind);
      } finally {
        unlock();
      }
    },
  };
}
