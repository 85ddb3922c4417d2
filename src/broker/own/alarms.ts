import type { AlarmKind } from "../../engine/steps.ts";
import type { OwnBroker } from "../types.ts";
import { findHome } from "./home.ts";
import { readRecord, writeRecord } from "./record.ts";

export const LIMITS: Record<AlarmKind, { command: string; usual: string; alarming: string }> = {
  memory: { command: "set_vm_memory_high_watermark", usual: "0.6", alarming: "0" },
  disk: { command: "set_disk_free_limit", usual: "50MB", alarming: "1000000GB" },
};

/** Raises or clears an alarm. The record learns of it first, so that the next run clears what a killed one left. */
export async function setAlarm(broker: OwnBroker, kind: AlarmKind, raised: boolean): Promise<void> {
  const { command, usual, alarming } = LIMITS[kind];
  if (raised) await note(broker, (alarms) => [...alarms, kind]);
  await broker.ctl([command, raised ? alarming : usual]);
  if (!raised) await note(broker, (alarms) => alarms.filter((other) => other !== kind));
}

export async function clearAlarms(broker: OwnBroker): Promise<void> {
  for (const kind of new Set(readRecord(findHome(), broker.kind)?.alarms)) await setAlarm(broker, kind, false);
}

async function note(broker: OwnBroker, change: (alarms: AlarmKind[]) => AlarmKind[]): Promise<void> {
  const home = findHome();
  const record = readRecord(home, broker.kind);
  if (record) await writeRecord(home, { ...record, alarms: change(record.alarms) });
}
