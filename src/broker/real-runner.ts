import type { Event } from "../engine/events.ts";
import { Router } from "../engine/router.ts";
import { type Rules, rulesFor } from "../engine/rules.ts";
import { Halt } from "../engine/stops.ts";
import type { Topology } from "../engine/topology.ts";
import { driverText } from "../messages/driver.ts";
import { BrokerError, type Problem } from "../messages/errors.ts";
import type { Text } from "../messages/text.ts";
import { type Observation, observe } from "../scenario/observation.ts";
import { locateHalt, type Scenario } from "../scenario/scenario.ts";
import { simulate } from "../scenario/simulate.ts";
import { versionOf } from "./driver/connection.ts";
import { Driver } from "./driver/driver.ts";
import type { Site } from "./site.ts";
import type { Runner } from "./types.ts";

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** Lends `work` a runner for the site. What was made there is removed afterwards, on Ctrl-C too. */
export async function withSite<T>(
  site: Site,
  passedOver: Problem[],
  release: () => Promise<void>,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  const drivers = new Set<Driver>();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= closeAll([...[...drivers, site.place, site.home.link].map((each) => () => each.close()), release]);
    return closing;
  };
  let interrupted = false;
  const handlers = Object.entries(SIGNALS).map(([signal, exitCode]) => {
    const handler = (): void => {
      interrupted = true;
      close().finally(() => process.exit(exitCode));
    };
    process.once(signal, handler);
    return () => process.off(signal, handler);
  });
  try {
    const result = await work(await realRunner(site, passedOver, drivers));
    await close();
    return result;
  } catch (error) {
    // The first error is the cause; cleaning up after a lost broker only fails again.
    await close().catch(() => {});
    throw interrupted ? await new Promise(() => {}) : error;
  } finally {
    for (const remove of handlers) remove();
  }
}

async function closeAll(closers: (() => Promise<void>)[]): Promise<void> {
  const failures: unknown[] = [];
  for (const close of closers) await close().catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

async function realRunner(site: Site, passedOver: Problem[], drivers: Set<Driver>): Promise<Runner> {
  const { kind, home, place, controls, hasManagement } = site;
  const rules = rulesFor(versionOf(await home.link.connection()));
  const built = new Router();

  const cannotRun = ({ steps }: Scenario): Text | undefined => {
    const needsControl = steps.some(
      (step) => step.verb === "restart" || step.verb === "alarm" || (step.verb === "inspect" && step.utilisation),
    );
    if (kind === "url" && needsControl) return driverText.needsControl;
    const needsManagement = steps.some((step) => step.verb === "publish" && step.via === "http");
    return needsManagement && !hasManagement ? driverText.needsManagement : undefined;
  };

  const drive = ({ steps }: Scenario, keep: boolean): Promise<Observation> =>
    place.use(steps, keep, async (vhost) => {
      const driver = new Driver(
        vhost.amqpUrl,
        vhost.link,
        controls,
        steps.some(({ verb }) => verb === "alarm"),
      );
      drivers.add(driver);
      const events: Event[][] = [];
      for (const step of steps) events.push(await driver.apply(step));
      events.push(await driver.finish());
      await driver.close();
      drivers.delete(driver);
      // On someone else's broker nothing stays, so it is read now.
      if (keep && kind === "url" && hasManagement) built.add(await controls.management.topology(vhost.name));
      return observe(events);
    });

  return {
    info: { kind, version: rules.version },
    rules,
    passedOver,
    cannotRun,
    async run(scenario, { keep = false } = {}) {
      const why = cannotRun(scenario);
      if (why) throw new BrokerError(driverText.cannotRun(why));
      try {
        rehearse(scenario, rules);
        return await drive(scenario, keep);
      } catch (error) {
        await closeAll([...drivers].map((driver) => () => driver.close())).catch(() => {});
        drivers.clear();
        throw locateHalt(error, scenario);
      }
    },
    async topology(): Promise<Topology | undefined> {
      if (kind !== "url") return controls.management.topology(home.name);
      return hasManagement ? built.topology() : undefined;
    },
  };
}

/** Stops a scenario that would loop or hang before it reaches a broker. Who holds what, the broker decides. */
function rehearse({ steps }: Scenario, rules: Rules): void {
  try {
    simulate(steps, rules);
  } catch (error) {
    if (!(error instanceof Halt && ["unmodelled", "not-held"].includes(error.obstacle.kind))) throw error;
  }
}
