import { afterAll, beforeAll, expect, test } from "vitest";
import { Management } from "../../src/broker/management.ts";
import { readLive } from "../../src/contract/live.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { bind, exchange, PROMO, policy, queue } from "./support.ts";

describeWith("broker", "keel contract on a real broker", () => {
  let api;
  let url;
  beforeAll(async () => {
    const { stdout } = await keel(["up", "--json", "--broker", process.env.KEEL_TEST_BROKER ?? "auto"]);
    const { managementUrl, username, password } = JSON.parse(stdout);
    url = Object.assign(new URL(managementUrl), { username, password }).href;
    api = new Management(url);
  }, 180_000);
  afterAll(() => keel(["down"]), 60_000);

  const load = async (vhost, definitions) => {
    await api.call("PUT", ["vhosts", vhost], {});
    const exchanges = definitions.exchanges.map((each) => ({ ...each, auto_delete: false, internal: false }));
    await api.call("POST", ["definitions", vhost], { ...definitions, exchanges });
  };
  const take = (vhost, name) =>
    api.call("POST", ["queues", vhost, name, "get"], { count: 99, ackmode: "ack_requeue_false", encoding: "auto" });
  /** The API answers a publish once it is confirmed. */
  const receives = async (vhost, { exchange: source, queue: name, key, headers }) => {
    await take(vhost, name);
    const message = { routing_key: key, properties: { headers }, payload: "probe", payload_encoding: "string" };
    await api.call("POST", ["exchanges", vhost, source, "publish"], message);
    return (await take(vhost, name)).length > 0;
  };

  test("three slips on the promotion platform are each reported with a key that shows them", async () => {
    const [intact, promo] = ["promo intact", "推广/promo%2F"];
    for (const vhost of [intact, promo]) await load(vhost, PROMO);
    const { stdout: table } = await keel(["contract", url, "--vhost", promo, "--markdown"]);
    const cwd = scratch({
      "table.md": table,
      "promo.json": JSON.stringify(PROMO),
      "export.json": JSON.stringify(await api.get("definitions")),
    });
    const compare = (file, against) =>
      keel(["contract", file, "--against", against, "--vhost", promo, "--json"], { cwd });
    for (const file of ["table.md", "promo.json", "export.json"]) expect((await compare(file, url)).code).toBe(0);

    const between = (source, name) => ["bindings", promo, "e", source, "q", name];
    await api.call("DELETE", [...between("ex.mkt.fanout", "q.mkt.mail"), "ignored"]);
    await api.call("POST", between("ex.order.direct", "q.order.ship"), { routing_key: "pay.ok" });
    await api.call("DELETE", [...between("ex.log.topic", "q.log.order"), "order.%23"]);
    await api.call("POST", between("ex.log.topic", "q.log.order"), { routing_key: "order.*" });

    const snapshot = `${scratch({ "snapshot.json": JSON.stringify(await api.get("bindings", promo)) })}/snapshot.json`;
    for (const against of [url, snapshot]) {
      const { code, stdout } = await compare("table.md", against);
      const [{ drift, effects }] = JSON.parse(stdout).vhosts;
      expect(code).toBe(1);
      expect(stdout).not.toContain(new URL(url).password);
      expect(drift.map(({ change, binding }) => `${change} ${binding.destination}`).sort()).toEqual([
        "changed q.log.order",
        "extra q.order.ship",
        "missing q.mkt.mail",
      ]);
      expect(effects).toMatchObject([
        { queue: "q.log.order", change: "stops", key: "order" },
        { queue: "q.mkt.mail", change: "stops", key: "" },
        { queue: "q.order.ship", change: "starts", key: "pay.ok" },
      ]);
      for (const effect of effects) {
        expect(await receives(intact, effect)).toBe(effect.change === "stops");
        expect(await receives(promo, effect)).toBe(effect.change === "starts");
      }
    }
  }, 60_000);

  test("policies take effect as keel says", async () => {
    const toSink = { "dead-letter-exchange": "sink" };
    await load("policies", {
      exchanges: [
        exchange("sink", "fanout"),
        exchange("ruled", "direct"),
        exchange("own", "direct", { "alternate-exchange": "amq.fanout" }),
      ],
      queues: [
        queue("sunk"),
        queue("q.ruled"),
        queue("q.own", { "x-dead-letter-exchange": "amq.fanout" }),
        queue("q.outranked"),
        queue("q.unsuited"),
        queue("q.订"),
      ],
      bindings: [bind("sink", "sunk")],
      policies: [
        { ...policy("ae", "^(ruled|own)$", { "alternate-exchange": "sink" }), "apply-to": "exchanges" },
        policy("dlx", "^q\\.", toSink, 1),
        policy("higher", "outranked", { "max-length": 9 }, 2),
        policy("quorum-only", "unsuited", { "delivery-limit": 9 }, 2),
        policy("three-bytes", "^q\\.[^a-z]{3}$", { "max-length": 9 }, 2),
      ].map((each) => ({ "apply-to": "queues", ...each })),
    });
    const { topology } = (await readLive(url, ["policies"])).vhosts[0];
    const sinks = (list, argument) =>
      list.filter((each) => each.arguments[argument] === "sink").map(({ name }) => name);
    expect(sinks(topology.exchanges, "alternate-exchange")).toEqual(["ruled"]);
    for (const name of ["ruled", "own"]) {
      expect(await receives("policies", { exchange: name, queue: "sunk", key: "k", headers: {} })).toBe(
        name === "ruled",
      );
    }
    const ruled = (await api.get("queues", "policies")).filter(
      (each) => each.policy === "dlx" && !each.arguments["x-dead-letter-exchange"],
    );
    expect(sinks(topology.queues, "x-dead-letter-exchange")).toEqual(ruled.map(({ name }) => name));
    expect(ruled.map(({ name }) => name)).toContain("q.ruled");
  }, 60_000);
});
