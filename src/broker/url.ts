import { unescape as percentDecode } from "node:querystring";
import { driverText } from "../messages/driver.ts";
import { InputError } from "../messages/errors.ts";
import type { Endpoints } from "./types.ts";

/** The management plugin usually listens this far above AMQP: 15672 and 15671. */
const MANAGEMENT_OFFSET = 10_000;

/** A URL's broker, with the place where its management API would be. KEEL_MANAGEMENT_URL names another. */
export function endpointsOf(amqpUrl: string): Endpoints {
  const amqp = URL.canParse(amqpUrl) ? new URL(amqpUrl) : undefined;
  if (!amqp?.hostname || !/^amqps?:$/.test(amqp.protocol)) throw new InputError(driverText.unknownKind());
  const secure = amqp.protocol === "amqps:";
  const port = Number(amqp.port || (secure ? 5671 : 5672)) + MANAGEMENT_OFFSET;
  const usual = `${secure ? "https" : "http"}://${amqp.hostname}:${port > 65_535 ? 15_672 : port}`;
  const address = process.env.KEEL_MANAGEMENT_URL || usual;
  if (!URL.canParse(address)) throw new InputError(driverText.management("KEEL_MANAGEMENT_URL", "invalid URL"));
  const management = new URL(address);
  if (!management.username) {
    [management.username, management.password] = amqp.username ? [amqp.username, amqp.password] : ["guest", "guest"];
  }
  return { amqpUrl, managementUrl: management.href };
}

export function vhostOf(amqpUrl: string): string {
  return percentDecode(new URL(amqpUrl).pathname.slice(1)) || "/";
}

export function userOf(url: string): string {
  return percentDecode(new URL(url).username) || "guest";
}

export function withVhost(amqpUrl: string, vhost: string): string {
  return Object.assign(new URL(amqpUrl), { pathname: `/${encodeURIComponent(vhost)}` }).href;
}

/** Names a broker and vhost without the password. */
export function addressOf(amqpUrl: string): string {
  const { protocol, host, pathname } = new URL(amqpUrl);
  return `${protocol}//${host}${pathname}`;
}
