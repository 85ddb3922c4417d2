import { readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { AlarmKind } from "../../engine/steps.ts";
import { BrokerError, InputError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import { type Endpoints, LAB_VHOST, type OwnBroker } from "../types.ts";
import { digest, type Home, makePrivateFolder } from "./home.ts";

export type Kind = OwnBroker["kind"];
export const KINDS: readonly Kind[] = ["container", "local"];
export const USER = "keel";
export const LOOPBACK = "127.0.0.1";

export interface Ports {
  amqp: number;
  management: number;
  /** Erlang's own two ports, which only a local node opens on the host. */
  distribution: number;
  epmd: number;
}

/** What keel knows of its broker of one kind. It is written before each change, so that a kill leaves it true. */
export interface BrokerRecord {
  kind: Kind;
  /** A `new` broker has never finished booting, so its data is worthless. */
  state: "new" | "restarting" | "up";
  /** The alarms that keel may have raised. */
  alarms: AlarmKind[];
  password: string;
  ports: Ports;
  image?: string;
}

const FORMAT = 1;

function fileOf(home: Home, kind: Kind): string {
  return join(home.folder, `${kind}.json`);
}

/** Reads one of the state folder's files. One that is damaged counts as missing. */
export function readState<T>(file: string): T | undefined {
  let stored: { format: number; digest: string; value: T };
  try {
    stored = { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return undefined;
  }
  if (stored.format > FORMAT) throw new BrokerError(ownText.newerState, { file });
  return stored.digest === digest(String(JSON.stringify(stored.value))) ? stored.value : undefined;
}

export async function writeState(home: Home, file: string, value: object): Promise<void> {
  const { replaceFile } = await import("../../files/write.ts");
  makePrivateFolder(home.folder);
  replaceFile(file, JSON.stringify({ format: FORMAT, digest: digest(JSON.stringify(value)), value }), 0o600);
}

export function readRecord(home: Home, kind: Kind): BrokerRecord | undefined {
  return readState(fileOf(home, kind));
}

export function writeRecord(home: Home, record: BrokerRecord): Promise<void> {
  return writeState(home, fileOf(home, record.kind), record);
}

export function removeRecord(home: Home, kind: Kind): void {
  rmSync(fileOf(home, kind), { force: true, recursive: true });
}

/** The one used last comes first. */
export function readRecords(home: Home): BrokerRecord[] {
  const usedAt = ({ kind }: BrokerRecord): number =>
    statSync(fileOf(home, kind), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return KINDS.flatMap((kind) => readRecord(home, kind) ?? []).sort((a, b) => usedAt(b) - usedAt(a));
}

/** The kinds that a `--broker` value allows, best first. */
export function kindsFor(broker: string): Kind[] {
  const kinds = KINDS.filter((kind) => broker === "auto" || broker === kind);
  if (kinds.length === 0) throw new InputError(ownText.notOwnKind);
  return kinds;
}

export function markUsed(home: Home, kind: Kind): void {
  utimesSync(fileOf(home, kind), new Date(), new Date());
}

/** The broker greets each client with this, which proves that a port is keel's before a password goes to it. */
export function clusterNameOf({ password }: BrokerRecord): string {
  return `keel-${digest(password)}`;
}

export function endpointsOf({ password, ports }: BrokerRecord): Endpoints {
  const host = `${USER}:${password}@${LOOPBACK}`;
  return {
    amqpUrl: `amqp://${host}:${ports.amqp}/${encodeURIComponent(LAB_VHOST)}`,
    managementUrl: `http://${host}:${ports.management}`,
  };
}
