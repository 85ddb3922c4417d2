import { unescape as percentDecode } from "node:querystring";
import { Management } from "../broker/management.ts";
import { isVersion } from "../engine/rules.ts";
import { isTable, type Table } from "../engine/values.ts";
import { inputText } from "../messages/contract-input.ts";
import { InputError } from "../messages/errors.ts";
import { readDefinitions } from "./definitions.ts";
import type { Source } from "./sources.ts";
import { vhostOf } from "./vhost.ts";

/** The end of an address that names one vhost, as the course's curl calls spell it. */
const API_PATH = /\/api(?:\/(?:bindings|definitions|exchanges|queues|vhosts)(?:\/([^/]+))?)?\/*$/;

/** Reads a broker with GET requests alone. `wanted` are the vhosts to read if the address names none; else all. */
export async function readLive(address: string, wanted: string[] | undefined): Promise<Source> {
  const url = managementUrl(address);
  const [path = "", named] = API_PATH.exec(url.pathname) ?? [];
  url.pathname = url.pathname.slice(0, url.pathname.length - path.length);
  const management = new Management(url.href);
  const label = url.origin + url.pathname.replace(/\/$/, "");

  const list = async (...segments: string[]): Promise<Table[]> => {
    const rows = await management.get<unknown>(...segments);
    if (Array.isArray(rows) && rows.every(isTable)) return rows;
    throw management.failure(`GET /api/${segments.join("/")}: not a JSON list`);
  };
  const visible = (await list("vhosts")).map(({ name }) => String(name));
  const names = named === undefined ? (wanted ?? visible) : [percentDecode(named)];
  const unseen = names.find((name) => !visible.includes(name));
  // A vhost that the account may not see looks just like one that is gone, so neither counts as drift.
  if (unseen !== undefined || names.length === 0) {
    throw new InputError(inputText.unseenVhost(unseen ?? "/", visible), { file: label });
  }

  const overview = await management.get<Table | undefined>("overview");
  const version = String(overview?.rabbitmq_version);
  const vhosts = [];
  for (const name of names) {
    const sections = ["exchanges", "queues", "bindings", "policies", "operator-policies"];
    const [exchanges = [], queues = [], bindings = [], policies, operators = []] = await Promise.all(
      sections.map((section) => list(section, name)),
    );
    const passing = new Set(queues.filter((queue) => queue.exclusive).map((queue) => queue.name));
    const lasts = ({ destination_type: to, destination }: Table): boolean =>
      to !== "queue" || !passing.has(destination);
    const definitions = {
      vhosts: [{ name }],
      exchanges,
      queues: queues.filter((queue) => !passing.has(queue.name)),
      bindings: bindings.filter(lasts),
      policies: policies ?? [],
      parameters: operators.map((value) => ({ ...value, component: "operator_policy", value })),
    };
    vhosts.push(...readDefinitions(definitions, () => ({ file: label })).map(vhostOf));
  }
  const unread = visible.filter((name) => !names.includes(name));
  return { label, vhosts, version: isVersion(version) ? version : undefined, unread };
}

function managementUrl(address: string): URL {
  // A raw `/` or `#` in a password would turn the user's name into the host, and the password into its port.
  const isPlain = /^https?:\/\/[^/?#\\]+(?:[/?#][^@]*)?$/i.test(address) && URL.canParse(address);
  if (!isPlain) throw new InputError(inputText.badAddress);
  const url = new URL(address);
  const [, user, password = ""] = /^([^:]+):(.*)$/s.exec(process.env.KEEL_API_AUTH ?? "") ?? [];
  const account =
    url.username || !user ? [url.username, url.password].map((part) => percentDecode(part)) : [user, password];
  [url.username = "", url.password = ""] = account.map(encodeURIComponent);
  if (!url.username) throw new InputError(inputText.noAccount);
  return url;
}
