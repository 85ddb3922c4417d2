import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { onFile } from "../../files/read.ts";

/** Where one state folder keeps its broker. */
export interface Home {
  /** Names the lock, the node and the container, so that they can be found with every file lost. */
  id: string;
  /** A folder of keel's own inside the state folder, which may also hold the user's files. */
  folder: string;
}

export function stateFolder(): string {
  return resolve(process.env.KEEL_HOME || envPaths("keel", { suffix: "" }).data);
}

export function findHome(): Home {
  const root = withLinksResolved(stateFolder());
  const id = `keel-${digest(root)}`;
  return { id, folder: join(root, id) };
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

/** Windows ignores modes. These are the owner, the system and the administrators. */
const WINDOWS_TRUSTED = ["S-1-3-4", "S-1-5-18", "S-1-5-32-544"];

export function makePrivateFolder(folder: string): void {
  const made = onFile(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  if (made && process.platform === "win32") {
    const icacls = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "icacls.exe");
    const grants = WINDOWS_TRUSTED.map((sid) => `*${sid}:(OI)(CI)F`);
    spawnSync(icacls, [folder, "/inheritance:r", "/grant:r", ...grants], { windowsHide: true });
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is gone already, or holds something that must stay.
  }
}

function withLinksResolved(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(withLinksResolved(dirname(path)), basename(path));
}
