import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../files/write.ts";
import type { Resource } from "../../scenario/names.ts";
import { digest, findHome, makePrivateFolder, removeIfEmpty } from "../own/home.ts";
import { addressOf } from "../url.ts";

export interface Leftover {
  vhost?: string;
  resources?: Resource[];
}

/** Notes what keel is about to make on someone else's broker, so that the next run removes it after a kill. */
export class Leftovers {
  private readonly folder = findHome().folder;
  private readonly prefix: string;

  constructor(amqpUrl: string) {
    this.prefix = `url-${digest(addressOf(amqpUrl))}-`;
  }

  note(leftover: Leftover): void {
    makePrivateFolder(this.folder);
    replaceFile(this.fileOf(process.pid), JSON.stringify(leftover));
  }

  forget(pid: number = process.pid): void {
    rmSync(this.fileOf(pid), { force: true });
    removeIfEmpty(this.folder);
  }

  async sweep(remove: (leftover: Leftover) => Promise<void>): Promise<void> {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const pids = files
      .filter((file) => file.startsWith(this.prefix))
      .map((file) => Number(file.slice(this.prefix.length)));
    for (const pid of pids.filter((each) => each === process.pid || (each > 0 && !isRunning(each)))) {
      await remove(this.read(pid));
      this.forget(pid);
    }
  }

  private fileOf(pid: number): string {
    return join(this.folder, `${this.prefix}${pid}`);
  }

  private read(pid: number): Leftover {
    try {
      return { ...JSON.parse(readFileSync(this.fileOf(pid), "utf8")) };
    } catch {
      // A damaged note proves nothing, so nothing is deleted on its word.
      return {};
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
