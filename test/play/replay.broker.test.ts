import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rulesFor } from "../../src/engine/rules.ts";
import { asTyped } from "../../src/play/line.ts";
import { differences } from "../../src/scenario/difference.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { simulate } from "../../src/scenario/simulate.ts";
import { useBroker } from "../support/broker.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { moves, played, SHOP } from "./typing.ts";

function saved(lines) {
  const file = join(scratch(), "played.yaml");
  played([...SHOP, ...lines, `save ${asTyped(file)}`]);
  return file;
}

describeWith("broker", "a saved playground on a real broker", () => {
  const onBroker = useBroker();

  test("keel run replays headers, an alternate exchange, acks, a TTL and dead letters", async () => {
    const lines = ["consume 告警 prefetch=1", "订单.错误", "订单.错误", "订单.错误", "ack", "nack requeue=false"];
    const file = saved([...lines, "订单.错误 --ttl=200ms", "wait 1s", "别的 n=1", "n='1' --mandatory"]);
    const { stdout } = await keel(["run", file, "--json", "--broker", process.env.KEEL_TEST_BROKER ?? "auto"]);
    const { broker, queues, returned } = JSON.parse(stdout);
    expect(broker.kind).not.toBe("sim");
    expect(queues).toMatchObject({
      告警: [{ body: "m3", redelivered: true }],
      报表: [{ body: "m5" }],
      坟场: [
        { body: "m2", deaths: [{ reason: "rejected" }] },
        { body: "m4", deaths: [{ reason: "expired" }] },
      ],
    });
    expect(returned).toHaveLength(1);
  });

  test("random play gives what the engine gives", () =>
    onBroker(async (runner) => {
      for (const lines of fc.sample(moves, 25)) {
        const scenario = loadScenario(saved(lines));
        const expected = simulate(scenario.steps, rulesFor(runner.info.version));
        expect(differences(expected, await runner.run(scenario)), lines.join("\n")).toEqual([]);
      }
    }));
});
