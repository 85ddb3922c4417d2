import { createHash, randomBytes } from "node:crypto";
import { LAB_VHOST } from "../types.ts";
import { LIMITS } from "./alarms.ts";
import { type BrokerRecord, clusterNameOf, USER } from "./record.ts";

export const ERLANG_FLAGS = "+P 65536 +t 1048576";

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
  };
}

/** Points a node at those files, and away from any others. */
export function variables(folder: string): Record<string, string> {
  return {
    RABBITMQ_CONFIG_FILE: `${folder}/rabbitmq.conf`,
    RABBITMQ_CONFIG_FILES: `${folder}/conf.d`,
    RABBITMQ_ADVANCED_CONFIG_FILE: `${folder}/advanced.config`,
    RABBITMQ_CONF_ENV_FILE: `${folder}/rabbitmq-env.conf`,
    RABBITMQ_ENABLED_PLUGINS_FILE: `${folder}/enabled_plugins`,
    ERL_CRASH_DUMP_SECONDS: "0",
  };
}

function passwordHash(password: string): string {
  const salt = randomBytes(4);
  return Buffer.concat([salt, createHash("sha256").update(salt).update(password).digest()]).toString("base64");
}
