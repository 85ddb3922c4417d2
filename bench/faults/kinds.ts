import { execSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { filesIn, type Run, type World } from "./world.ts";

export type Pick = <T>(choices: readonly T[]) => T;

interface Scene {
  world: World;
  run: Run;
  /** Where the broker was last seen. */
  url: string;
  pick: Pick;
}

interface Aftermath {
  /** What a user would do before the next run. */
  mend?(): void;
  /** What stays as it is until the next run is over. */
  tidy?(): void;
  /** The fault itself destroyed what was on the broker. */
  wipesBroker?: boolean;
}

export type Fault = (scene: Scene) => Promise<Aftermath>;

function signal(name: NodeJS.Signals, group: boolean): Fault {
  return async ({ run: { child } }) => {
    if (child.pid && child.exitCode === null) process.kill(group ? -child.pid : child.pid, name);
    return {};
  };
}

/** These can hit any command. */
export const ON_KEEL: Record<string, Fault> = {
  "kill keel": signal("SIGKILL", false),
  "Ctrl-C": signal("SIGINT", true),
  "close the pipe": async ({ run: { child } }) => {
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
    return {};
  },
  "fill the disk": async ({ world }) => {
    const filler = join(world.disk, "filler");
    try {
      for (const block = Buffer.alloc(2 ** 23); ; ) appendFileSync(filler, block);
    } catch {
      return { mend: () => rmSync(filler) };
    }
  },
};

const DAMAGE: ((file: string) => void)[] = [
  (file) => rmSync(file, { force: true }),
  (file) => writeFileSync(file, ""),
  (file) => writeFileSync(file, readFileSync(file).subarray(0, 40)),
  (file) => writeFileSync(file, readFileSync(file, "latin1").replace(/\d(?=\d\d)/g, "7"), "latin1"),
  (file) => writeFileSync(file, Buffer.alloc(300, 0xfe)),
];

export const ON_BROKER: Record<string, Fault> = {
  "kill the broker": async ({ world }) => {
    await world.killBroker();
    return {};
  },
  "take the port": async ({ world, url, pick }) => {
    const port = Number(new URL(url).port) + pick([0, 10_000]);
    const stranger = createServer((socket) => socket.on("error", () => {}).end("not a broker\n"));
    for (let taken = false; !taken; await sleep(20)) {
      await world.killBroker();
      taken = await once(stranger.listen(port, "127.0.0.1"), "listening").then(Boolean, () => false);
    }
    return { tidy: () => stranger.close() };
  },
  "damage the state folder": async ({ world, pick }) => {
    const folder = join(world.home, world.id);
    const [reach, damage] = [pick(["settings", "settings", "data", "folder"]), pick(DAMAGE)];
    try {
      if (reach === "folder") rmSync(folder, { recursive: true, force: true });
      else for (const file of filesIn(folder)) if (reach === "data" || !file.includes("/data/")) damage(file);
    } catch {
      // keel or the node was moving files at that moment, and the damage is partial.
    }
    // A node notices damaged data only when it boots.
    const wipesBroker = world.kind === "local" && reach !== "settings";
    if (wipesBroker) await world.killBroker();
    return { wipesBroker };
  },
};

/** Only the person who runs the trials can say how their engine is killed and started. */
export function onEngine(kill: string, start: string): Record<string, Fault> {
  return {
    "kill the engine": async () => {
      execSync(kill);
      return { mend: () => execSync(start) };
    },
  };
}
