import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { stateFolder } from "../broker/own/home.ts";
import type { Step } from "../engine/steps.ts";
import { onFile } from "../files/read.ts";
import { createFile, replaceFile } from "../files/write.ts";
import { writeScenario } from "../scenario/write.ts";

/** Knows which steps are safe on disk, and which files this playground wrote. */
export class Saves {
  private readonly written = new Map<string, string>();
  private safe: readonly Step[];
  private lastFile: string | undefined;

  constructor(opened: readonly Step[]) {
    this.safe = opened;
  }

  holds(steps: readonly Step[]): boolean {
    return steps.every((step, index) => step === this.safe[index]);
  }

  /** Replaces only a file that it wrote itself and that nobody has changed since. Returns the file's name. */
  save(steps: readonly Step[], name?: string): string {
    const file = name === undefined ? (this.lastFile ?? numbered(".", lastNumberIn(".") + 1)) : fileNamed(name);
    const text = writeScenario(steps);
    const earlier = this.written.get(resolve(file));
    if (existsSync(file) && onFile(file, () => readFileSync(file, "utf8")) === earlier) replaceFile(file, text);
    else createFile(file, text);
    this.written.set(resolve(file), text);
    [this.safe, this.lastFile] = [[...steps], file];
    return file;
  }

  /** Puts unsaved steps in a new file in keel's state folder. */
  rescue(steps: readonly Step[]): string | undefined {
    if (this.holds(steps)) return undefined;
    const folder = rescueFolder();
    return this.save(steps, numbered(folder, lastNumberIn(folder) + 1));
  }
}

/** Whoever closes the window never sees where the steps went, so the next start says. */
export function lastRescue(): string | undefined {
  const number = lastNumberIn(rescueFolder());
  return number > 0 ? numbered(rescueFolder(), number) : undefined;
}

function rescueFolder(): string {
  return join(stateFolder(), "play");
}

function fileNamed(name: string): string {
  return name.replace(/^~(?=[/\\])/, homedir) + (/\.ya?ml$/i.test(name) ? "" : ".yaml");
}

function numbered(folder: string, number: number): string {
  return join(folder, `play-${number}.yaml`);
}

function lastNumberIn(folder: string): number {
  const names = existsSync(folder) ? onFile(folder, () => readdirSync(folder)) : [];
  return names.reduce((last, name) => Math.max(last, Number(/^play-(\d{1,9})\.yaml$/i.exec(name)?.[1] ?? 0)), 0);
}
