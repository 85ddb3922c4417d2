import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ConfirmChannel, connect } from "amqplib";
import { findHome } from "../../src/broker/own/home.ts";
import { processesWith } from "../../src/broker/own/processes.ts";
import { KEEL } from "../measure.ts";

const HANG_MS = 180_000;

export interface Outcome {
  /** The exit code, or the signal that ended it. */
  end: number | string;
  stdout: string;
  stderr: string;
}

export type Run = Promise<Outcome> & { child: ChildProcess };

/** A user's machine: a small disk that holds the state folder and the user's work, and one kind of broker. */
export class World {
  readonly kind: string = process.env.KEEL_TEST_BROKER ?? "container";
  readonly disk: string = mkdtempSync(join(tmpdir(), "keel-faults-"));
  readonly home: string = join(this.disk, "state");
  readonly work: string = join(this.disk, "work");
  readonly id: string;

  constructor() {
    execFileSync("mount", ["-t", "tmpfs", "-o", "size=128m", "keel-faults", this.disk]);
    for (const folder of [this.home, this.work]) mkdirSync(folder);
    process.env.KEEL_HOME = this.home;
    this.id = findHome().id;
  }

  /** Runs keel in a process group of its own, as a shell would. */
  keel(...args: string[]): Run {
    const env = { ...process.env, KEEL_BROKER: this.kind, KEEL_LANG: "en" };
    const options = { cwd: this.work, env, detached: true, timeout: HANG_MS, killSignal: "SIGABRT" } as const;
    const child = spawn(process.execPath, [KEEL, ...args], options);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const ended = new Promise<Outcome>((resolve) =>
      child.on("close", (code, signal) => resolve({ end: code ?? String(signal), ...output })),
    );
    return Object.assign(ended, { child });
  }

  async address(): Promise<string> {
    const { end, stdout, stderr } = await this.keel("up", "--json");
    if (end !== 0) throw new Error(`keel up ended with ${end}: ${stderr}`);
    return JSON.parse(stdout).amqpUrl;
  }

  /** Containers, or the processes of nodes. */
  async brokers(): Promise<string[]> {
    if (this.kind === "local") return (await processesWith(`-sname ${this.id}@`)).map(({ pid }) => String(pid));
    return docker("ps", "-aq", "--filter", `label=keel.home=${this.id}`).match(/\w+/g) ?? [];
  }

  async killBroker(): Promise<void> {
    for (const broker of await this.brokers()) {
      try {
        if (this.kind === "local") process.kill(Number(broker), "SIGKILL");
        else docker("kill", broker);
      } catch {
        // It had stopped already.
      }
    }
  }

  async close(): Promise<void> {
    await this.keel("down");
    execFileSync("umount", ["--lazy", this.disk]);
    rmSync(this.disk, { recursive: true });
  }
}

export async function onChannel<T>(url: string, work: (channel: ConfirmChannel) => Promise<T>): Promise<T> {
  const connection = (await connect(url)).on("error", () => {});
  const channel = (await connection.createConfirmChannel()).on("error", () => {});
  return work(channel).finally(() => connection.close());
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : entry.isFile() ? [path] : [];
  });
}

function docker(...args: string[]): string {
  return execFileSync("docker", args, { encoding: "utf8", stdio: "pipe" });
}
