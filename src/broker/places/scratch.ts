import type { Step } from "../../engine/steps.ts";
import type { Management } from "../management.ts";
import type { Place } from "./place.ts";
import type { Vhost } from "./vhost.ts";

/** A throwaway vhost, made when it is first needed. */
export class Scratch implements Place {
  private readonly beside: Vhost;
  private readonly management: Management;
  private readonly name: string;
  private opened: Promise<Vhost> | undefined;
  private lastSteps: readonly Step[] = [];

  constructor(beside: Vhost, management: Management, name: string) {
    this.beside = beside;
    this.management = management;
    this.name = name;
  }

  open(): Promise<Vhost> {
    // A killed run may have left one of this name.
    this.opened ??= this.remove().then(() => this.beside.createSibling(this.management, this.name));
    return this.opened;
  }

  async use<T>(steps: readonly Step[], _keep: boolean, work: (vhost: Vhost) => Promise<T>): Promise<T> {
    const vhost = await this.open();
    await vhost.undo(this.lastSteps);
    this.lastSteps = steps;
    return work(vhost);
  }

  async close(): Promise<void> {
    if (!this.opened) return;
    await (await this.opened.catch(() => undefined))?.link.close();
    await this.remove();
  }

  private async remove(): Promise<void> {
    await this.management.send("DELETE", ["vhosts", this.name]);
  }
}
