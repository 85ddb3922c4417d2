import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Step } from "../../engine/steps.ts";
import { driverText } from "../../messages/driver.ts";
import { BrokerError } from "../../messages/errors.ts";
import { namesIn, type Resource } from "../../scenario/names.ts";
import { Link, Refused } from "../driver/connection.ts";
import type { Management } from "../management.ts";
import type { Progress } from "../types.ts";
import { Leftovers } from "./leftovers.ts";
import type { Place } from "./place.ts";
import { Scratch } from "./scratch.ts";
import type { Vhost } from "./vhost.ts";

const LOCK_QUEUE = "lab.keel-lock";
const RESOURCE_LOCKED = 405;

/** Someone else's broker: a throwaway vhost where the account may make one, else free names in the URL's vhost. */
export async function borrow(given: Vhost, management: Management | undefined, progress: Progress): Promise<Place> {
  const leftovers = new Leftovers(given.amqpUrl);
  const sweep = (): Promise<void> =>
    leftovers.sweep(async ({ vhost, resources = [] }) => {
      if (vhost) await management?.send("DELETE", ["vhosts", vhost]);
      await given.remove(resources);
    });
  const account = await management?.get<{ tags: string | string[] }>("whoami");
  if (!management || !account?.tags.includes("administrator")) return new Shared(given, leftovers, sweep, progress);

  await sweep();
  const name = `keel-${randomUUID()}`;
  const scratch = new Scratch(given, management, name);
  leftovers.note({ vhost: name });
  const place: Place = {
    use: (steps, keep, work) => scratch.use(steps, keep, work),
    close: () => scratch.close().then(() => leftovers.forget()),
  };
  try {
    await scratch.open();
    return place;
  } catch {
    // An administrator can still be over the limit on vhosts.
    await place.close();
    return new Shared(given, leftovers, sweep, progress);
  }
}

class Shared implements Place {
  private readonly vhost: Vhost;
  private readonly leftovers: Leftovers;
  private readonly prepare: () => Promise<void>;
  private readonly lock: Link;
  private prepared: Promise<void> | undefined;
  private made: Resource[] = [];

  constructor(vhost: Vhost, leftovers: Leftovers, sweep: () => Promise<void>, progress: Progress) {
    this.vhost = vhost;
    this.leftovers = leftovers;
    this.lock = new Link(vhost.amqpUrl);
    this.prepare = async () => {
      if (await this.isLocked()) {
        await progress(driverText.waitingForVhost, async () => {
          while (await this.isLocked()) await sleep(200);
        });
      }
      await sweep();
    };
  }

  async use<T>(steps: readonly Step[], _keep: boolean, work: (vhost: Vhost) => Promise<T>): Promise<T> {
    this.prepared ??= this.prepare();
    await this.prepared;
    await this.clear();
    const { declared, mentioned } = namesIn(steps);
    const taken = await this.vhost.firstExisting([...declared, ...mentioned]);
    if (taken) throw new BrokerError(driverText.nameInUse(taken.name));
    this.leftovers.note({ resources: declared });
    this.made = declared;
    return work(this.vhost);
  }

  async close(): Promise<void> {
    try {
      await this.clear();
    } finally {
      await this.lock.close();
    }
  }

  private async clear(): Promise<void> {
    await this.vhost.remove(this.made);
    this.made = [];
    this.leftovers.forget();
  }

  /** An exclusive queue keeps two runs apart, on any machines, and goes when its connection does. */
  private async isLocked(): Promise<boolean> {
    try {
      await this.lock.request((channel) => channel.assertQueue(LOCK_QUEUE, { exclusive: true, durable: false }));
      return false;
    } catch (error) {
      if (error instanceof Refused) return error.code === RESOURCE_LOCKED;
      throw error;
    }
  }
}
