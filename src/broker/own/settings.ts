import { createHash, randomBytes } from "node:crypto";
import { LAB_VHOST } from "../types.ts";
import { LIMITS } from "./alarms.ts";
import { type BrokerRecord, clusterNameOf, LOOPBACK, USER } from "./record.ts";

export const ERLANG_FLAGS = "+P 65536 +t 1048576 +stbt u";

/** A boot loads each module of these, one at a time. Loading them ahead puts the other cores to work. */
const PRELOAD = [
  "spawn(fun() -> [begin application:load(A), {ok, Ms} = application:get_key(A, modules), code:ensure_modules_loaded(Ms) end",
  "|| A <- [rabbit_common, rabbit, rabbitmq_management_agent, rabbitmq_management]] end)",
].join(" ");

/**
 * RabbitMQ's shell scripts read this. A boot reads the schema of every plugin in PLUGINS_DIR, enabled or not, and
 * before 4.3 a first boot loads all of their code too, so the node gets a folder with links to those that it needs.
 */
const ENVIRONMENT_SCRIPT = `case "$0" in */rabbitmq-server)
  export ERL_AFLAGS="$ERL_AFLAGS -eval '${PRELOAD}'"
  for name in rabbit rabbitmq_management rabbitmq_management_agent rabbitmq_web_dispatch; do
    mkdir -p "$HOME/plugins" && ln -sf "$RABBITMQ_HOME/plugins/$name"-* "$HOME/plugins" || :
  done
esac
if [ -d "$HOME"/plugins/rabbitmq_web_dispatch-* ]; then PLUGINS_DIR="$HOME/plugins"; fi
`;

/** The files of a broker's configuration, by name. They hold the password only as a salted hash. */
export function configuration(record: BrokerRecord, folder: string, listeners: string[]): Record<string, string> {
  const settings = [
    ...listeners,
    `cluster_name = ${clusterNameOf(record)}`,
    `vm_memory_high_watermark.relative = ${LIMITS.memory.usual}`,
    `disk_free_limit.absolute = ${LIMITS.disk.usual}`,
    "definitions.import_backend = local_filesystem",
    `definitions.local.path = ${folder}/definitions.json`,
    "log.console = true",
    "log.console.level = warning",
    "log.file = false",
  ];
  // A node that imports definitions makes no `guest`, and takes the new password even on old data.
  const definitions = {
    vhosts: [{ name: LAB_VHOST }],
    users: [
      {
        name: USER,
        password_hash: passwordHash(record.password),
        hashing_algorithm: "rabbit_password_hashing_sha256",
        tags: ["administrator"],
      },
    ],
    permissions: [{ user: USER, vhost: LAB_VHOST, configure: ".*", write: ".*", read: ".*" }],
  };
  return {
    "rabbitmq.conf": `${settings.join("\n")}\n`,
    "definitions.json": JSON.stringify(definitions),
    enabled_plugins: "[rabbitmq_management].\n",
    "rabbitmq-env.conf": ENVIRONMENT_SCRIPT,
  };
}

/** Points a node at those files, and away from any others, and keeps Erlang's own ports on loopback. */
export function variables(folder: string): Record<string, string> {
  return {
    RABBITMQ_CONFIG_FILE: `${folder}/rabbitmq.conf`,
    RABBITMQ_CONFIG_FILES: `${folder}/conf.d`,
    RABBITMQ_ADVANCED_CONFIG_FILE: `${folder}/advanced.config`,
    RABBITMQ_CONF_ENV_FILE: `${folder}/rabbitmq-env.conf`,
    RABBITMQ_ENABLED_PLUGINS_FILE: `${folder}/enabled_plugins`,
    ERL_CRASH_DUMP_SECONDS: "0",
    ERL_AFLAGS: "-kernel inet_dist_use_interface {127,0,0,1}",
    ERL_EPMD_ADDRESS: LOOPBACK,
  };
}

function passwordHash(password: string): string {
  const salt = randomBytes(4);
  return Buffer.concat([salt, createHash("sha256").update(salt).update(password).digest()]).toString("base64");
}
