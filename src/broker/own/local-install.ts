import { dirname, join, parse } from "node:path";
import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import { isProgram, onPath, WINDOWS } from "./programs.ts";
import { LOOPBACK, type Ports } from "./record.ts";
import { variables } from "./settings.ts";

/** The Debian and RPM packages put wrappers on PATH that switch to the system node's account and cookie. */
const PACKAGE_WRAPPERS = ["/usr/sbin", "/sbin", "/usr/bin", "/bin"];
const PACKAGE_SCRIPTS = "/usr/lib/rabbitmq/bin";

/** RabbitMQ also reads its variables without their prefix, so the node inherits only what is listed here. */
const INHERITED =
  /^(PATH|PATHEXT|(DY)?LD_LIBRARY_PATH|ERLANG_HOME|TMPDIR|TE?MP|TZ|SystemRoot|SystemDrive|windir|ComSpec|ASDF_.*|MISE_.*)$/i;

export function findScript(name: "rabbitmq-server" | "rabbitmqctl"): string {
  const extension = WINDOWS ? ".bat" : "";
  const server = onPath(`rabbitmq-server${extension}`);
  if (!server) throw new BrokerError(ownText.noServer(process.platform));
  const folders = [...(PACKAGE_WRAPPERS.includes(dirname(server)) ? [PACKAGE_SCRIPTS] : []), dirname(server)];
  return folders.map((folder) => join(folder, name + extension)).find(isProgram) ?? onPath(name + extension) ?? name;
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
    LC_ALL: process.platform === "linux" ? "C.UTF-8" : "en_US.UTF-8",
    ERL_AFLAGS: "-kernel inet_dist_use_interface {127,0,0,1}",
    ERL_EPMD_ADDRESS: LOOPBACK,
    ERL_EPMD_PORT: String(ports.epmd),
    RABBITMQ_NODENAME: node,
    RABBITMQ_DIST_PORT: String(ports.distribution),
    RABBITMQ_BASE: folder,
    RABBITMQ_MNESIA_BASE: join(folder, "data"),
    RABBITMQ_LOG_BASE: join(folder, "log"),
  };
}
