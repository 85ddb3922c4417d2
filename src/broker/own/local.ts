import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onFile } from "../../files/read.ts";
import { BrokerError } from "../../messages/errors.ts";
import { fileProblem } from "../../messages/files.ts";
import { type Home, makePrivateFolder } from "./home.ts";
import type { Booting, Host } from "./host.ts";
import { findScript, nodeFolder, privateEnvironment } from "./local-install.ts";
import { stopPortMapper } from "./probe.ts";
import { end, processesWith } from "./processes.ts";
import { runProgram, WINDOWS } from "./programs.ts";
import { type BrokerRecord, LOOPBACK, readRecord } from "./record.ts";
import { configuration, ERLANG_FLAGS } from "./settings.ts";

const LOG = "console.log";
/** Below this a node blocks every publisher, or dies with a message that does not name the disk. */
const MIN_FREE_BYTES = 50e6;

/** A private node from the `rabbitmq-server` on PATH. */
export function localHost(home: Home): Host {
  const node = `${home.id}@localhost`;
  const mark = `-sname ${node}`;
  const folder = nodeFolder(home);
  const data = join(folder, "data");

  const ctl: Host["ctl"] = ({ ports }, args) =>
    runProgram(findScript("rabbitmqctl"), args, { env: privateEnvironment(node, folder, ports) });

  async function halt(cleanly: boolean): Promise<boolean> {
    const record = readRecord(home, "local");
    const found = await processesWith(mark);
    // Windows has no signal that asks a process to stop.
    if (cleanly && found.length > 0 && WINDOWS && record) await ctl(record, ["shutdown", "--timeout", "20"]);
    if (found.length > 0 && !(cleanly && (await end(mark, "SIGTERM", 20)))) await end(mark, "SIGKILL", 10);
    const epmd = Number(/-epmd_port (\d+)/.exec(found[0]?.command ?? "")?.[1] ?? record?.ports.epmd);
    if (epmd) await stopPortMapper(epmd);
    return found.length > 0;
  }

  return {
    prepare: async () => void findScript("rabbitmq-server"),
    start: async (record) => launch(node, folder, record),
    stop: async () => void (await halt(true)),
    async status() {
      if ((await processesWith(mark)).length > 0) return "running";
      return existsSync(data) ? "stopped" : "absent";
    },
    setDataAside() {
      const aside = `${data}-${Date.now()}`;
      onFile(data, () => renameSync(data, aside));
      return () => {
        removeFolder(data);
        renameSync(aside, data);
      };
    },
    async remove() {
      const found = (await halt(false)) || existsSync(folder);
      if (found) removeFolder(folder);
      return found;
    },
    ctl,
  };
}

function launch(node: string, folder: string, record: BrokerRecord): Booting {
  const { ports } = record;
  const listeners = [
    `listeners.tcp.default = ${LOOPBACK}:${ports.amqp}`,
    `management.tcp.ip = ${LOOPBACK}`,
    `management.tcp.port = ${ports.management}`,
  ];
  const files = Object.entries(configuration(record, ".", listeners));
  const read = (name: string): string =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
  makePrivateFolder(folder);
  onFile(folder, () => {
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < MIN_FREE_BYTES) throw new BrokerError(fileProblem("ENOSPC"), { file: folder });
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    // Erlang makes a new one. It refuses to start on one that is damaged or that others can read.
    rmSync(join(folder, ".erlang.cookie"), { force: true });
    // The links in it go stale when RabbitMQ is upgraded.
    rmSync(join(folder, "plugins"), { recursive: true, force: true });
  });
  const distribution = `-kernel inet_dist_listen_min ${ports.distribution} inet_dist_listen_max ${ports.distribution}`;
  const env = {
    ...privateEnvironment(node, folder, ports),
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: `${ERLANG_FLAGS} -sname ${node} -epmd_port ${ports.epmd} ${distribution}`,
  };
  const child = spawnLasting(findScript("rabbitmq-server"), folder, env);
  let lastWords: string | undefined;
  child.on("error", ({ message }) => {
    lastWords = message;
  });
  child.on("exit", () => {
    lastWords = read(LOG);
  });
  child.unref();
  // Without its files a node boots all the same, with `guest` and on every interface.
  const changed = (): string | undefined => files.find(([name, text]) => read(name) !== text)?.[0];
  return async () => lastWords ?? changed()?.concat(" was changed during the boot");
}

/** Starts a script whose node outlives keel and its terminal. */
function spawnLasting(script: string, cwd: string, env: NodeJS.ProcessEnv): ChildProcess {
  // On Windows `detached` would open a console window, and an inherited file would tie the node to keel's console.
  // Only cmd.exe ends with keel; what it started lives on.
  if (WINDOWS) return spawn(`"${script}" >${LOG} 2>&1`, { cwd, env, shell: true, windowsHide: true, stdio: "ignore" });
  const log = onFile(cwd, () => openSync(join(cwd, LOG), "w", 0o600));
  const child = spawn(script, { cwd, env, detached: true, stdio: ["ignore", log, log] });
  closeSync(log);
  return child;
}

/** Windows lets go of a process's files a moment after it ends. */
function removeFolder(folder: string): void {
  onFile(folder, () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
}
