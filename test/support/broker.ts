import { afterAll } from "vitest";
import { withRunner } from "../../src/broker/runner.ts";
import { HOME, keel } from "./cli.ts";

const quietly = (_label, work) => work(() => {});

/** Call inside a suite. The result runs work on this file's own real broker, which goes when the suite ends. */
export function useBroker() {
  process.env.KEEL_HOME = HOME;
  afterAll(() => keel(["down"]));
  return (work, broker = process.env.KEEL_TEST_BROKER ?? "auto") =>
    withRunner({ broker, image: process.env.KEEL_IMAGE }, quietly, (runner) => {
      if (runner.info.kind === "sim") throw new Error(runner.passedOver.map(({ cause }) => cause.en).join("\n"));
      return work(runner);
    });
}
