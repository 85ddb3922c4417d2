import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse } from "node:path";
import getPort from "get-port";
import { onFile } from "../../files/read.ts";
import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import type { Home } from "./home.ts";
import { stopPortMapper } from "./probe.ts";
import { isProgram, onPath, runProgram, WINDOWS } from "./programs.ts";
import { LOOPBACK, type Ports } from "./record.ts";
import { variables } from "./settings.ts";

/** The Debian and RPM packages put wrappers on PATH that switch to the system node's account and cookie. */
const PACKAGE_WRAPPERS = ["/usr/sbin", "/sbin", "/usr/bin", "/bin"];
const PACKAGE_SCRIPTS = "/usr/lib/rabbitmq/bin";

/** RabbitMQ also reads its variables without their prefix, so the node inherits only what is listed here. */
const INHERITED =
  /^(PATH|PATHEXT|(DY)?LD_LIBRARY_PATH|ERLANG_HOME|TMPDIR|TE?MP|TZ|SystemRoot|SystemDrive|windir|ComSpec|ASDF_.*|MISE_.*)$/i;

const BEYOND_ASCII = /[^ -~]/;

export function findScript(name: "rabbitmq-server" | "rabbitmqctl"): string {
  const extension = WINDOWS ? ".bat" : "";
  const server = onPath(`rabbitmq-server${extension}`);
  if (!server) throw new BrokerError(ownText.noServer(process.platform));
  const folders = [...(PACKAGE_WRAPPERS.includes(dirname(server)) ? [PACKAGE_SCRIPTS] : []), dirname(server)];
  return folders.map((folder) => join(folder, name + extension)).find(isProgram) ?? onPath(name + extension) ?? name;
}

/** On Windows RabbitMQ wants a path in ASCII, which a user's profile often is not. */
export function nodeFolder({ id, folder }: Home): string {
  const { ProgramData } = process.env;
  return WINDOWS && ProgramData && BEYOND_ASCII.test(folder) ? join(ProgramData, id) : join(folder, "node");
}

/** Shows whether Erlang runs, too. Even this command writes a cookie and starts a port mapper. */
export async function installedVersion(): Promise<string> {
  const ctl = findScript("rabbitmqctl");
  const epmd = await getPort({ host: LOOPBACK });
  const folder = onFile(tmpdir(), () => mkdtempSync(join(tmpdir(), "keel-")));
  const env = privateEnvironment("version@localhost", folder, { distribution: 0, epmd });
  const { code, stdout, stderr } = await runProgram(ctl, ["version"], { env, timeout: 60_000 });
  await stopPortMapper(epmd);
  rmSync(folder, { recursive: true, force: true });
  if (code !== 0) throw new BrokerError(ownText.brokenInstall(findScript("rabbitmq-server"), stderr || stdout));
  return stdout.trim().split("\n").at(-1) ?? "";
}

/** Gives a node and its `rabbitmqctl` a name, cookie, port mapper and files that nothing else uses. */
export function privateEnvironment(
  node: string,
  folder: string,
  ports: Pick<Ports, "distribution" | "epmd">,
): NodeJS.ProcessEnv {
  const drive = parse(folder).root.replace(/[\\/]$/, "");
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    ...variables(folder),
    // Erlang keeps its cookie in the home folder.
    HOME: folder,
    ...(WINDOWS && { HOMEDRIVE: drive, HOMEPATH: folder.slice(drive.length), USERPROFILE: folder, APPDATA: folder }),
    // keel's script is for sh, and the management page is not served through links on a path beyond ASCII.
    ...((WINDOWS || BEYOND_ASCII.test(folder)) && { RABBITMQ_CONF_ENV_FILE: join(folder, "none") }),
    LC_ALL: process.platform === "linux" ? "C.UTF-8" : "en_US.UTF-8",
    ERL_EPMD_PORT: String(ports.epmd),
    RABBITMQ_NODENAME: node,
    RABBITMQ_DIST_PORT: String(ports.distribution),
    RABBITMQ_BASE: folder,
    RABBITMQ_MNESIA_BASE: join(folder, "data"),
    RABBITMQ_LOG_BASE: join(folder, "log"),
  };
}
