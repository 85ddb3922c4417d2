import type { Progress } from "../broker/types.ts";
import type { Lang } from "../messages/text.ts";
import { printable } from "./terminal.ts";

export interface ProgressView {
  update(detail: string): void;
  finish(succeeded: boolean): void;
}

const PLAIN_UPDATE_MS = 5000;

/** Shows slow work on standard error: live in a terminal, as plain lines anywhere else. */
export function showProgress(lang: Lang): Progress {
  const live = process.stderr.isTTY && process.env.TERM !== "dumb" && !process.env.CI;
  return async (text, work) => {
    const label = printable(text[lang]);
    // Ink is slow to load, so the work does not wait for it.
    let view = live ? undefined : plainView(label);
    const loading = view ?? import("./progress-view.tsx").then(({ liveView }) => (view = liveView(label)));
    let succeeded = false;
    try {
      const result = await work((detail) => view?.update(printable(detail)));
      succeeded = true;
      return result;
    } finally {
      (await loading).finish(succeeded);
    }
  };
}

function plainView(label: string): ProgressView {
  let shownAt = Date.now();
  process.stderr.write(`${label}...\n`);
  return {
    update(detail) {
      if (!detail || Date.now() - shownAt < PLAIN_UPDATE_MS) return;
      shownAt = Date.now();
      process.stderr.write(`  ${detail}\n`);
    },
    finish() {},
  };
}
