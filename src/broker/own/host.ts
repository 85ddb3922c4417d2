import type { Progress } from "../types.ts";
import type { Home } from "./home.ts";
import type { BrokerRecord, Kind } from "./record.ts";

export interface Output {
  code: number;
  stdout: string;
  stderr: string;
}

export interface Wish {
  image?: string | undefined;
  /** The kind was asked for by name, so there is nothing to fall back on. */
  named: boolean;
}

/** A broker on its way up. Resolves to its last words once it has failed, and to nothing until then. */
export type Booting = () => Promise<string | undefined>;

/** What runs a broker: a container engine or this machine. Each call finds the broker anew, in whatever state. */
export interface Host {
  /** Makes sure that a broker could start, and names the image that it would run. */
  prepare(wish: Wish, progress: Progress): Promise<string | undefined>;
  /** Starts on the data that the last broker left, if any. */
  start(record: BrokerRecord): Promise<Booting>;
  stop(): Promise<void>;
  /** A `stopped` broker still has its data. */
  status(): Promise<"absent" | "stopped" | "running">;
  /** Puts away data that a broker will not start on, and returns a way to bring it back. */
  setDataAside?(): () => void;
  /** Says whether there was anything to remove. */
  remove(): Promise<boolean>;
  ctl(record: BrokerRecord, args: string[]): Promise<Output>;
}

export async function hostOf(home: Home, kind: Kind): Promise<Host> {
  return kind === "local"
    ? (await import("./local.ts")).localHost(home)
    : (await import("./container.ts")).containerHost(home);
}
