import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseScenario } from "../../src/scenario/load.ts";

const FOLDER = join(import.meta.dirname, "../fixtures/conformance");

/** Scenarios with what a real RabbitMQ did. */
export const RECORDED = readdirSync(FOLDER).flatMap((file) =>
  readFileSync(join(FOLDER, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => ({ ...JSON.parse(line), scenario: parseScenario(line, file) })),
);

export function recordedPart({ queues, deliveries, returned, nacked, errors }) {
  return { queues, deliveries, returned, nacked, errors };
}
