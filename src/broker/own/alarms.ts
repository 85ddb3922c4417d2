import { spawn } from "node:child_process";
import { join } from "node:path";
import type { AlarmKind } from "../../engine/steps.ts";
import { KEEL_ROOT } from "../../files/installation.ts";
import type { OwnBroker } from "../types.ts";
import { findHome } from "./home.ts";
import { readRecord, writeRecord } from "./record.ts";

export const LIMITS: Record<AlarmKind, { command: string; usual: string; alarming: string }> = {
  memory: { command: "set_vm_memory_high_watermark", usual: "0.6", alarming: "0" },
  disk: { command: "set_disk_free_limit", usual: "50MB", alarming: "1000000GB" },
};

let guarded = false;

/** The record learns of an alarm first, so that the guard, or else the next run, clears what a killed run left. */
export async function setAlarm(broker: OwnBroker, kind: AlarmKind, raised: boolean): Promise<void> {
  const { command, usual, alarming } = LIMITS[kind];
  if (raised) {
    await note(broker, (alarms) => [...alarms, kind]);
    if (!guarded) postGuard();
  }
  await broker.ctl([command, raised ? alarming : usual]);
  if (!raised) await note(broker, (alarms) => alarms.filter((other) => other !== kind));
}

/** The guard waits for the end of its input, which comes when this process ends, however it ends. */
function postGuard(): void {
  guarded = true;
  const script = join(KEEL_ROOT, "dist/broker/own/alarm-guard.js");
  const child = spawn(process.execPath, [script], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  child.on("error", () => {}).unref();
}

export async function clearAlarms(broker: OwnBroker): Promise<void> {
  for (const kind of new Set(readRecord(findHome(), broker.kind)?.alarms)) await setAlarm(broker, kind, false);
}

/** After space is freed a node keeps its alarm for up to 10 s. Setting the limit makes it look at once. */
export async function recheckDisk(broker: OwnBroker): Promise<void> {
  await broker.ctl(["eval", "rabbit_disk_monitor:set_disk_free_limit(rabbit_disk_monitor:get_disk_free_limit())."]);
}

async function note(broker: OwnBroker, change: (alarms: AlarmKind[]) => AlarmKind[]): Promise<void> {
  const home = findHome();
  const record = readRecord(home, broker.kind);
  if (record) await writeRecord(home, { ...record, alarms: change(record.alarms) });
}
