// A process of its own, which outlives the keel that raised an alarm. Getting the broker clears what was left.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { acquireRunning } from "./acquire.ts";
import { setAlarm } from "./alarms.ts";
import { findHome } from "./home.ts";
import { readRecords } from "./record.ts";

/** A rabbitmqctl that was on its way to raise the alarm outlives keel too, and may arrive after the first clearing. */
const STRAGGLER_MS = 5000;

await text(process.stdin);
for (const { kind, alarms } of readRecords(findHome()).filter(({ alarms }) => alarms.length > 0)) {
  await (await acquireRunning(undefined, kind))?.release();
  await sleep(STRAGGLER_MS);
  const broker = await acquireRunning(undefined, kind);
  for (const alarm of alarms) if (broker) await setAlarm(broker, alarm, false);
  await broker?.release();
}
