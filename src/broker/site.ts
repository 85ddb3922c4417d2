import { driverText } from "../messages/driver.ts";
import { BrokerError } from "../messages/errors.ts";
import type { Controls } from "./driver/driver.ts";
import { Management } from "./management.ts";
import { setAlarm } from "./own/alarms.ts";
import { LabPlace } from "./places/lab.ts";
import type { Place } from "./places/place.ts";
import { Vhost } from "./places/vhost.ts";
import type { Endpoints, OwnBroker, Progress } from "./types.ts";

const DISCOVERY_TIMEOUT_MS = 3000;

/** A real broker, ready for scenarios. */
export interface Site {
  kind: "container" | "local" | "url";
  /** The vhost that its URL names. */
  home: Vhost;
  place: Place;
  controls: Controls;
  hasManagement: boolean;
}

export function ownSite(broker: OwnBroker): Site {
  const home = new Vhost(broker.amqpUrl);
  const management = new Management(broker.managementUrl);
  const controls: Controls = {
    management,
    restart: async () => {
      await home.link.close();
      await broker.restart();
    },
    setAlarm: (kind, raised) => setAlarm(broker, kind, raised),
    utilisation: async (vhost, queue) => {
      const listing = await broker.ctl([
        "list_queues",
        "-p",
        vhost,
        "--formatter",
        "json",
        "name",
        "consumer_utilisation",
      ]);
      const rows: { name: string; consumer_utilisation: number | "" }[] = JSON.parse(listing);
      return Number(rows.find(({ name }) => name === queue)?.consumer_utilisation ?? 0);
    },
  };
  return { kind: broker.kind, home, place: new LabPlace(home, management), controls, hasManagement: true };
}

export async function borrowedSite({ amqpUrl, managementUrl }: Endpoints, progress: Progress): Promise<Site> {
  const home = new Vhost(amqpUrl);
  const management = new Management(managementUrl);
  const refuse = (): never => {
    throw new BrokerError(driverText.cannotRun(driverText.needsControl));
  };
  try {
    const hasManagement = await managesSameBroker(managementUrl, home);
    const { borrow } = await import("./places/borrowed.ts");
    const place = await borrow(home, hasManagement ? management : undefined, progress);
    const controls = { management, restart: refuse, setAlarm: refuse, utilisation: refuse };
    return { kind: "url", home, place, controls, hasManagement };
  } catch (error) {
    await home.link.close();
    throw error;
  }
}

/** The address is a guess, and another broker on the same host could be answering there. */
async function managesSameBroker(managementUrl: string, home: Vhost): Promise<boolean> {
  const { cluster_name } = (await home.link.connection()).connection.serverProperties;
  const overview = await new Management(managementUrl, DISCOVERY_TIMEOUT_MS)
    .get<{ cluster_name?: string } | undefined>("overview")
    .catch(() => undefined);
  return overview !== undefined && overview.cluster_name === cluster_name;
}
