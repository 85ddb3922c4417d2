import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "../../src/scenario/difference.ts";
import { simulate } from "../../src/scenario/simulate.ts";
import { useBroker } from "../support/broker.ts";
import { describeWith } from "../support/needs.ts";
import { plan, stepsOf } from "./generator.ts";
import { isRace } from "./races.ts";

const numRuns = Number(process.env.KEEL_SCENARIOS ?? 150);

describeWith("broker", "generated scenarios", () => {
  const onBroker = useBroker();

  test(`engine and broker agree on ${numRuns}`, { timeout: 600_000 + numRuns * 2000 }, () =>
    onBroker((runner) =>
      fc.assert(
        fc.asyncProperty(plan, async (drawn) => {
          const steps = stepsOf(drawn, runner.rules);
          fc.pre(!isRace(steps, runner.rules));
          const observed = await runner.run({ file: "generated", steps, lines: [] });
          const listing = steps.map((step) => JSON.stringify(step)).join("\n");
          expect(differences(simulate(steps, runner.rules), observed), listing).toEqual([]);
        }),
        { numRuns },
      ),
    ),
  );
});
