import { expect, test } from "vitest";
import { differences } from "../../src/scenario/difference.ts";
import { simulate } from "../../src/scenario/simulate.ts";
import { useBroker } from "../support/broker.ts";
import { describeWith } from "../support/needs.ts";
import { RECORDED, recordedPart } from "../support/recorded.ts";

const restarts = ({ scenario }) => scenario.steps.some(({ verb }) => verb === "restart");

describeWith("broker", "the recorded cases through the driver", () => {
  const onBroker = useBroker();

  test.each([
    ["without a restart", RECORDED.filter((each) => !restarts(each))],
    ["with a restart", RECORDED.filter(restarts)],
  ])("%s", { timeout: 900_000 }, (_which, cases) =>
    onBroker(async (runner) => {
      for (const { name, scenario, rabbitmq, expect: recorded } of cases) {
        const observation = await runner.run(scenario);
        expect.soft(differences(simulate(scenario.steps, runner.rules), observation), name).toEqual([]);
        if (runner.info.version === rabbitmq) expect.soft(recordedPart(observation), name).toEqual(recorded);
      }
    }),
  );
});
