import { closeSync, existsSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import spawn from "cross-spawn";
import { onFile } from "../../files/read.ts";
import { type Home, makePrivateFolder } from "./home.ts";
import type { Booting, Host } from "./host.ts";
import { findScript, privateEnvironment } from "./local-install.ts";
import { replies } from "./probe.ts";
import { end, processesWith } from "./processes.ts";
import { runProgram, WINDOWS } from "./programs.ts";
import { type BrokerRecord, LOOPBACK, readRecord } from "./record.ts";
import { configuration, ERLANG_FLAGS } from "./settings.ts";

/** The port mapper obeys this only while no node is registered with it. */
const EPMD_KILL_REQUEST = "\x00\x01k";

/** A private node from the `rabbitmq-server` on PATH. */
export function localHost(home: Home): Host {
  const node = `${home.id}@localhost`;
  const mark = `-sname ${node}`;
  const folder = join(home.folder, "node");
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
    if (epmd) await replies(epmd, EPMD_KILL_REQUEST, "OK");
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
  const logFile = join(folder, "console.log");
  makePrivateFolder(folder);
  const log = onFile(folder, () => {
    for (const [name, text] of Object.entries(configuration(record, ".", listeners)))
      writeFileSync(join(folder, name), text);
    // Erlang makes a new one. It refuses to start on one that is damaged or that others can read.
    rmSync(join(folder, ".erlang.cookie"), { force: true });
    return openSync(logFile, "w", 0o600);
  });
  const distribution = `-kernel inet_dist_listen_min ${ports.distribution} inet_dist_listen_max ${ports.distribution}`;
  const env = {
    ...privateEnvironment(node, folder, ports),
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: `${ERLANG_FLAGS} -sname ${node} -epmd_port ${ports.epmd} ${distribution}`,
  };
  const child = spawn(findScript("rabbitmq-server"), [], {
    cwd: folder,
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  let lastWords: string | undefined;
  child.on("error", ({ message }) => {
    lastWords = message;
  });
  child.on("exit", () => {
    lastWords = existsSync(logFile) ? readFileSync(logFile, "utf8") : "";
  });
  child.unref();
  return async () => lastWords;
}

/** Windows lets go of a process's files a moment after it ends. */
function removeFolder(folder: string): void {
  onFile(folder, () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
}
