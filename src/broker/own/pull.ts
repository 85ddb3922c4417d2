import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { ContainerRuntimeClient } from "testcontainers";
import { containerText } from "../../messages/container.ts";
import { BrokerError, messageOf } from "../../messages/errors.ts";
import { type Text, verbatim } from "../../messages/text.ts";
import type { Progress } from "../types.ts";
import type { Home } from "./home.ts";
import { readState, writeState } from "./record.ts";

export const DEFAULT_IMAGE = "rabbitmq:4.3-management";
const STALL_SECONDS = { auto: 20, named: 45 };
const REMEMBER_MS = 24 * 60 * 60 * 1000;

interface FailedPull {
  image: string;
  at: number;
  reason: Text;
}

interface PullEvent {
  id?: string;
  status?: string;
  error?: string;
  errorDetail?: { message?: string };
  progressDetail?: { current?: number; total?: number };
}

function fileOf(home: Home): string {
  return join(home.folder, "failed-pull.json");
}

export function recentFailure(home: Home, image: string): Text | undefined {
  const failed = readState<FailedPull>(fileOf(home));
  return failed?.image === image && Math.abs(Date.now() - failed.at) < REMEMBER_MS ? failed.reason : undefined;
}

export function forgetFailure(home: Home): void {
  rmSync(fileOf(home), { force: true, recursive: true });
}

/** Pulls an image. After a failure `auto` does not try again for a day, so that no one waits on every run. */
export async function pull(
  client: ContainerRuntimeClient,
  home: Home,
  image: string,
  named: boolean,
  progress: Progress,
): Promise<void> {
  const known = named ? undefined : recentFailure(home, image);
  if (known) throw new BrokerError(containerText.pullSkipped(image, known));
  const seconds = STALL_SECONDS[named ? "named" : "auto"];
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), seconds * 1000);
  try {
    await progress(containerText.pulling(image), (update) =>
      download(client, image, stall.signal, (detail) => {
        timer.refresh();
        update(detail);
      }),
    );
  } catch (error) {
    const reason = stall.signal.aborted ? containerText.stalled(seconds) : verbatim(messageOf(error).trim());
    await writeState(home, fileOf(home), { image, at: Date.now(), reason } satisfies FailedPull).catch(() => {});
    throw new BrokerError(containerText.pullFailed(image, reason));
  } finally {
    clearTimeout(timer);
  }
}

async function download(
  client: ContainerRuntimeClient,
  image: string,
  abortSignal: AbortSignal,
  advance: (detail: string) => void,
): Promise<void> {
  const { loginFor } = await import("./testcontainers.ts");
  const authconfig = await loginFor(image, client.info.containerRuntime.indexServerAddress);
  const input = await client.container.dockerode.pull(image, { authconfig, abortSignal });
  const reached = new Map<string, number>();
  const layers = new Map<string | undefined, { current: number; total: number }>();
  for await (const line of createInterface({ input })) {
    const { id, status = "", error, errorDetail, progressDetail }: PullEvent = JSON.parse(line || "{}");
    if (error || errorDetail) throw new Error(error ?? errorDetail?.message);
    const { current = 0, total = 0 } = progressDetail ?? {};
    // An engine that repeats itself, or counts down to a retry, is getting nowhere.
    if (status.startsWith("Retrying") || current <= (reached.get(`${id} ${status}`) ?? -1)) continue;
    reached.set(`${id} ${status}`, current);
    const layer = layers.get(id);
    if (status === "Downloading") layers.set(id, { current, total });
    else if (layer) layer.current = layer.total;
    const megabytes = (part: "current" | "total"): string =>
      ([...layers.values()].reduce((sum, layer) => sum + layer[part], 0) / 1e6).toFixed(1);
    advance(layers.size > 0 ? `${megabytes("current")} / ${megabytes("total")} MB` : "");
  }
  abortSignal.throwIfAborted();
  await client.container.dockerode.getImage(image).inspect();
}
