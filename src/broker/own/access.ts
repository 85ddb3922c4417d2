import type { Endpoints } from "../types.ts";

/** All that a student needs to reach the broker. This is the only place where keel gives the password out. */
export interface Access {
  amqpUrl: string;
  managementUrl: string;
  vhost: string;
  username: string;
  password: string;
  pika: string[];
  /** The variables of the course's curl calls. */
  env: { MQAPI: string; AUTH: string; VH: string };
}

export function accessTo({ amqpUrl, managementUrl }: Endpoints): Access {
  const { username, password, origin } = new URL(managementUrl);
  const VH = new URL(amqpUrl).pathname.slice(1);
  return {
    amqpUrl,
    managementUrl: origin,
    vhost: decodeURIComponent(VH),
    username,
    password,
    pika: [
      "import pika",
      `connection = pika.BlockingConnection(pika.URLParameters("${amqpUrl}"))`,
      "channel = connection.channel()",
    ],
    env: { MQAPI: `${origin}/api`, AUTH: `${username}:${password}`, VH },
  };
}
