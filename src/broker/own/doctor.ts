import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { onFile } from "../../files/read.ts";
import { containerText } from "../../messages/container.ts";
import { doctorText } from "../../messages/doctor.ts";
import { BrokerError, type Problem } from "../../messages/errors.ts";
import type { Text } from "../../messages/text.ts";
import type { BrokerInfo, BrokerRequest } from "../types.ts";
import { problemOf, running } from "./acquire.ts";
import { imageIdOf } from "./container.ts";
import { connectEngine, onEngine } from "./engine.ts";
import { findHome, type Home, stateFolder } from "./home.ts";
import { findScript, installedVersion } from "./local-install.ts";
import { versionAt } from "./manage.ts";
import { DEFAULT_IMAGE, recentFailure } from "./pull.ts";
import { KINDS, type Kind, readRecord, readRecords } from "./record.ts";

export interface Finding {
  kind: BrokerInfo["kind"];
  facts: Text[];
  /** What is missing. Without one, the kind can be used. */
  problem?: Problem;
}

export interface Diagnosis {
  stateFolder: string;
  findings: Finding[];
  /** The kind that `auto` would try first. */
  auto: BrokerInfo["kind"];
}

/** Looks at each kind of broker. It starts no broker and pulls no image. */
export async function diagnose({ broker, image }: BrokerRequest): Promise<Diagnosis> {
  const home = findHome();
  const own = (kind: Kind, check: (facts: Text[]) => Promise<void>): Promise<Finding> =>
    examine(kind, async (facts) => {
      const record = readRecord(home, kind);
      if (record) facts.push((await running([record])) ? doctorText.running(record.ports.amqp) : doctorText.stopped);
      await check(facts);
      checkWritable(home.folder);
    });
  const findings = await Promise.all([
    own("container", (facts) => checkContainer(home, image, facts)),
    own(
      "local",
      async (facts) => void facts.push(doctorText.server(await installedVersion(), findScript("rabbitmq-server"))),
    ),
    ...(broker.includes("://")
      ? [examine("url", async (facts) => void facts.push(doctorText.version(await versionAt(broker))))]
      : []),
    examine("sim", async (facts) => void facts.push(doctorText.engine)),
  ]);
  const records = readRecords(home);
  const usable = (kind: Kind): boolean => findings.some((finding) => finding.kind === kind && !finding.problem);
  const auto = (await running(records))?.kind ?? [...records.map(({ kind }) => kind), ...KINDS].find(usable) ?? "sim";
  return { stateFolder: stateFolder(), findings, auto };
}

async function examine(kind: Finding["kind"], check: (facts: Text[]) => Promise<void>): Promise<Finding> {
  const facts: Text[] = [];
  return check(facts).then(
    () => ({ kind, facts }),
    (error) => ({ kind, facts, problem: problemOf(error) }),
  );
}

async function checkContainer(home: Home, wanted: string | undefined, facts: Text[]): Promise<void> {
  const { info, container } = await connectEngine();
  facts.push(doctorText.containerEngine(`${info.containerRuntime.serverVersion}`, process.env.DOCKER_HOST ?? ""));
  const { fullNameOf } = await import("./testcontainers.ts");
  const image = await onEngine(async () => fullNameOf(wanted || readRecord(home, "container")?.image || DEFAULT_IMAGE));
  if (await imageIdOf(container.dockerode, image)) return void facts.push(doctorText.imagePresent(image));
  const failure = recentFailure(home, image);
  if (failure) throw new BrokerError(containerText.pullSkipped(image, failure));
  facts.push(doctorText.imageToPull(image));
}

/** A folder that does not exist yet needs a parent that can be written. */
function checkWritable(folder: string): void {
  if (existsSync(folder) || dirname(folder) === folder) onFile(folder, () => accessSync(`${folder}/`, constants.W_OK));
  else checkWritable(dirname(folder));
}
