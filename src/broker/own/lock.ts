import { closeSync, constants, openSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ownText } from "../../messages/own-broker.ts";
import type { Progress } from "../types.ts";

export type Unlock = () => void;

const O_EXLOCK = 0x20;
/** Node 20 pads an abstract socket's name to this length and later versions do not. */
const SOCKET_NAME_LENGTH = 107;

/**
 * A lock that the operating system holds. Unlike a lock file it is free the moment that its holder is killed,
 * and is not taken from a holder that is only suspended.
 */
export async function lock(name: string, progress: Progress): Promise<Unlock> {
  const attempt = ["linux", "win32"].includes(process.platform) ? lockSocket : lockFile;
  return (
    (await attempt(name)) ??
    progress(ownText.waiting, async () => {
      for (;;) {
        await sleep(25);
        const unlock = await attempt(name);
        if (unlock) return unlock;
      }
    })
  );
}

function lockSocket(name: string): Promise<Unlock | undefined> {
  const path = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(SOCKET_NAME_LENGTH, "-");
  return new Promise((resolve, reject) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(undefined) : reject(error),
    );
    server.listen({ path, exclusive: true }, () => resolve(() => void server.close()));
  });
}

/** macOS and the BSDs can lock a file as they open it. */
async function lockFile(name: string): Promise<Unlock | undefined> {
  try {
    const file = openSync(join(tmpdir(), `${name}.lock`), constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK, 0o600);
    return () => closeSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") return undefined;
    throw error;
  }
}
