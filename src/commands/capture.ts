import * as Flags from "@oclif/core/flags";
import { Management } from "../broker/management.ts";
import { acquireRunning } from "../broker/own/acquire.ts";
import { LAB_VHOST, type Progress } from "../broker/types.ts";
import { endpointsOf, vhostOf } from "../broker/url.ts";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag, sheetArg } from "../cli/flags.ts";
import { loadGrader } from "../course/grader.ts";
import type { Topology } from "../engine/topology.ts";
import { readText } from "../files/read.ts";
import { builtFor, designOn, withCaptured } from "../grading/capture.ts";
import { captureText } from "../messages/check.ts";
import { BrokerError } from "../messages/errors.ts";
import { sheetFile } from "../sheet/file.ts";
import { MAX_SHEET_BYTES, readSheet } from "../sheet/read.ts";
import { indented } from "../sheet/replace.ts";
import { rewriteSheet } from "../sheet/rewrite.ts";
import { spellTopology } from "../sheet/topology.ts";
import { showProgress } from "../ui/progress.ts";
import { printable, wrap } from "../ui/terminal.ts";

export default class Capture extends KeelCommand {
  static override summary = help(
    "把你在 broker 上搭好的拓扑抄进答题卡",
    "Copy a topology that you built on the broker into a sheet",
  );
  static override examples = [
    "keel capture --exercise order-errors",
    "keel capture answers-05.yaml --exercise retry-loop",
  ];
  static override args = sheetArg;
  static override flags = {
    exercise: Flags.string({
      helpValue: "ID",
      summary: help("要填入的设计题或修复题", "The design or repair to fill in"),
    }),
    broker: Flags.string({
      env: "KEEL_BROKER",
      default: "auto",
      helpValue: "KIND",
      summary: help("auto（keel 正在运行的 broker）或 amqp:// 地址", "auto (keel's running broker) or an amqp:// URL"),
    }),
    ...courseFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Capture);
    const file = sheetFile(args.file);
    const text = readText(file, MAX_SHEET_BYTES);
    const sheet = readSheet(text, file);
    const grader = await loadGrader(sheet.lab, flags.course);
    const exercise = designOn(text, sheet, grader, flags.exercise);
    const built = builtFor(exercise, await topologyOn(flags.broker, showProgress(flags.lang)));
    // The student may have saved the sheet while the broker was being asked.
    rewriteSheet(file, (latest) => withCaptured(latest, readSheet(latest, file), grader, exercise, built));
    if (flags.json) return this.printJson({ file, exercise: exercise.id, topology: built });
    const answer = indented(printable(spellTopology(built, exercise.between)), "  ");
    this.print([...wrap(printable(captureText.done(exercise.id, file)[flags.lang])), ...answer]);
  }
}

/** It only reads, and starts no broker: a new one would hold nothing. */
async function topologyOn(broker: string, progress: Progress): Promise<Topology> {
  if (!["auto", "container", "local", "sim"].includes(broker)) {
    return new Management(endpointsOf(broker).managementUrl).topology(vhostOf(broker));
  }
  const own =
    broker === "sim"
      ? undefined
      : await acquireRunning(progress, broker === "container" || broker === "local" ? broker : undefined);
  if (!own) throw new BrokerError(captureText.noBroker);
  return new Management(own.managementUrl).topology(LAB_VHOST).finally(() => own.release());
}
