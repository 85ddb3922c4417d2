import { join } from "node:path";
import { expect, test } from "vitest";
import { gradeSheet, InputError, loadRouting, matchesTopic, runScenario } from "../../dist/library/index.js";
import { scratch } from "../support/cli.ts";

const definitions = (type) =>
  JSON.stringify({
    exchanges: [{ vhost: "/", name: "events", type, durable: true }],
    queues: [{ vhost: "/", name: "alerts", durable: true }],
    bindings: [
      { vhost: "/", source: "events", destination: "alerts", destination_type: "queue", routing_key: "order.*.error" },
    ],
  });
const routingOf = (type) => loadRouting(join(scratch({ "d.json": definitions(type) }), "d.json"));

test("a team routes a message and proves a promise", async () => {
  const routing = await routingOf("topic");
  expect(routing.route("events", "order.pay.error")).toEqual(["alerts"]);
  expect(routing.prove({ from: "events", every: "pay.#", neverReaches: "alerts" })).toEqual({ status: "proved" });
  for (const promise of [{ reaches: "alerts" }, { neverDropped: true }]) {
    const proof = routing.prove({ from: "events", every: "order.#.error", ...promise });
    expect(proof).toMatchObject({ status: "broken", counterexample: { key: "order.error" } });
  }
});

test("a misspelt name or an unknown type never passes for a drop", async () => {
  const [topic, plugin] = await Promise.all([routingOf("topic"), routingOf("x-consistent-hash")]);
  expect(() => topic.route("evnts", "a")).toThrow("evnts");
  expect(() => topic.prove({ from: "events", reachs: "alerts" })).toThrow("reaches");
  expect(topic.prove({ from: "events", neverReaches: "alrts" }).status).toBe("undecided");
  expect(() => plugin.route("events", "a")).toThrow("events");
});

test("a scenario runs from text or from steps, under a version's rules", () => {
  const steps = [{ queue: { name: "q", durable: false } }, { publish: { key: "q", body: "hi" } }];
  expect(runScenario(steps, { rabbitmq: "4.2.5" }).queues.q).toMatchObject([{ body: "hi" }]);
  expect(runScenario(JSON.stringify(steps)).errors).toEqual([{ step: 1, code: 541 }]);
  expect(() => runScenario("- pubish: {}")).toThrow(InputError);
  expect(() => runScenario(steps, { rabbitmq: "latest" })).toThrow(InputError);
  expect([matchesTopic("a.#", "a"), matchesTopic("a.*", "a")]).toEqual([true, false]);
});

test("a sheet is graded", async () => {
  const { exercises } = await gradeSheet(
    "lab: 01\nstudent: 1\nanswers:\n  order-errors:\n    bindings: [order.*.error]\n",
  );
  expect(exercises.find(({ id }) => id === "order-errors")).toMatchObject({
    status: "wrong",
    counterexample: { key: "order.error" },
  });
});
