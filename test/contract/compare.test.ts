import { describe, expect, test } from "vitest";
import { bind, check, exchange, PROMO, policy, promising, queue, TO_EXCHANGE } from "./support.ts";

const topic = (...keys) => ({
  exchanges: [exchange("x", "topic")],
  queues: [queue("q")],
  bindings: keys.map((key) => bind("x", "q", key)),
});
const brief = (effects) =>
  effects.map(({ queue, change, key }) => [queue, change, key].filter((each) => each !== undefined).join(" "));
const changes = (drift) => drift.map(({ change, kind }) => `${change} ${kind}`);

describe("drift and effect", () => {
  test("other bindings with the same routing are drift, with a proof", async () => {
    const report = await check(topic("order.#.error"), topic("order.error", "order.#.*.error"));
    expect(changes(report.drift)).toEqual(["missing binding", "extra binding", "extra binding"]);
    expect(report).toMatchObject({ ok: false, routing: "unchanged" });
  });

  test("order, repeats, unset flags and the default queue type are no drift", async () => {
    const queues = PROMO.queues.map((each) => ({
      ...each,
      auto_delete: "undefined",
      arguments: { "x-queue-type": "classic" },
    }));
    const report = await check(PROMO, {
      ...PROMO,
      queues,
      bindings: [...PROMO.bindings.toReversed(), PROMO.bindings[0]],
    });
    expect(report).toMatchObject({ ok: true, drift: [] });
  });

  test("a snapshot borrows the types, and tells of queues through the default exchange", async () => {
    const names = [...PROMO.queues.map(({ name }) => name), "q.mkt.wecom"];
    const report = await check(PROMO, [
      ...names.map((name) => bind("", name, name)),
      ...PROMO.bindings.filter(({ destination }) => destination !== "q.mkt.mail"),
    ]);
    expect(changes(report.drift)).toEqual(["extra queue", "missing binding"]);
    expect(brief(report.effects)).toEqual(["q.mkt.mail stops ", "q.mkt.wecom starts q.mkt.wecom"]);
  });

  test("a binding to a queue that the other side never declares is drift", async () => {
    const report = await check(topic("a").bindings, { ...topic("a"), queues: [] });
    expect(changes(report.drift)).toEqual(["missing queue"]);
  });

  test("without types nothing is proved, and a key says what it assumes", async () => {
    const report = await check(topic("a.#", "a.b").bindings, topic("a.#").bindings);
    expect(report.routing).toBe("undecided");
    const { effects } = await check(topic("a.#").bindings, topic("a.*").bindings);
    expect(effects[0]).toMatchObject({ change: "stops", key: "a", assumes: { en: expect.stringContaining("topic") } });
  });

  test("a policy's alternate exchange has an effect", async () => {
    const table = {
      ...topic("a"),
      queues: [queue("q"), queue("rest")],
      bindings: [bind("x", "q", "#.a"), bind("amq.fanout", "rest")],
    };
    const report = await check(
      { ...table, policies: [policy("ae", "^x$", { "alternate-exchange": "amq.fanout" })] },
      table,
    );
    expect(changes(report.drift)).toEqual(["changed exchange", "missing policy"]);
    expect(brief(report.effects)).toEqual(["rest stops "]);
  });

  test("a tie between policies proves nothing", async () => {
    const first = policy("a", "^x$", { "alternate-exchange": "amq.fanout" });
    const tie = policy("b", "^x$", { "alternate-exchange": "amq.direct" });
    expect((await check({ ...topic("a"), policies: [first] }, { ...topic("a"), policies: [first, tie] })).routing).toBe(
      "undecided",
    );
  });

  test("dead letters count: an internal exchange that only they reach, and another exchange for them", async () => {
    const table = (key, dlx = "dlx") => ({
      exchanges: [exchange("dlx", "direct", {}, { internal: true })],
      queues: [queue("work", { "x-dead-letter-exchange": dlx }), queue("dead")],
      bindings: [bind("dlx", "dead", key)],
    });
    expect((await check(table("a"), table("b"))).effects[0]).toMatchObject({
      change: "stops",
      key: "a",
      internal: true,
    });
    expect(brief((await check(table("a"), table("a", "amq.direct"))).effects)).toEqual(["work dead-letters"]);
  });

  test("a plugin's exchange leaves undecided what lies behind it, and nothing else", async () => {
    const table = (key, ...weights) => ({
      exchanges: [exchange("x", "topic"), exchange("hash", "x-consistent-hash")],
      queues: ["q", "s0", "s1"].map((name) => queue(name)),
      bindings: [
        bind("x", "q", key),
        bind("x", "hash", "#", TO_EXCHANGE),
        ...weights.map((weight, n) => bind("hash", `s${n}`, weight)),
      ],
    });
    expect(brief((await check(table("a", "1"), table("b", "1"))).effects)).toEqual(["q stops a", "q starts b"]);
    expect(brief((await check(table("a", "1"), table("a", "1", "1"))).effects)).toEqual([
      "s0 undecided",
      "s1 undecided",
    ]);
  });

  test("whenever the steps run out, nothing is proved", async () => {
    const many = (tail) => ({
      exchanges: Array.from({ length: 40 }, (_, n) => exchange(`x${n}`, "topic")),
      queues: Array.from({ length: 40 }, (_, n) => queue(`q${n}`)),
      bindings: Array.from({ length: 39 }, (_, n) => [
        bind(`x${n}`, `x${n + 1}`, tail, TO_EXCHANGE),
        bind(`x${n + 1}`, `q${n}`, "#"),
      ]).flat(),
    });
    for (const steps of [1, 20, 400, 2000]) {
      const { routing, effects } = await check(many("#"), many("*.#"), { steps });
      expect(routing).not.toBe("unchanged");
      expect(effects.map(({ change }) => change)).toContain("undecided");
      expect(effects.map(({ change }) => change)).not.toContain("unchanged");
    }
  });

  test("vhosts pair up by name", async () => {
    const within = (vhost) => ({ vhosts: [{ name: "a" }, { name: "b" }], queues: [queue("q", {}, { vhost })] });
    const { vhosts } = await check(within("a"), within("b"));
    expect(vhosts.map(({ comparison }) => changes(comparison.drift))).toEqual([["missing queue"], ["extra queue"]]);
    await expect(check(topic("a"), within("a"))).rejects.toThrow("--vhost");
  });
});

describe("promises", () => {
  const verdict = async (table, claim, options) =>
    (await check(table, undefined, { ...promising({ from: "x", queue: "q", ...claim }), ...options })).promises[0];

  test("a misspelt name proves nothing", async () => {
    expect(await verdict(topic("a"), { kind: "never-reaches", queue: "qq" })).toMatchObject({ status: "undecided" });
    expect(await verdict(topic("a"), { kind: "never-reaches", from: "xx" })).toMatchObject({ status: "undecided" });
    expect(await verdict(topic("a"), { kind: "reaches", every: "a", queue: "qq" })).toMatchObject({
      status: "broken",
      counterexample: { key: "a" },
    });
  });

  test("a refused publish, a refused binding and a guessed type keep no promise", async () => {
    const claim = { kind: "reaches", every: "a.b" };
    const internal = { ...topic("#"), exchanges: [exchange("x", "topic", {}, { internal: true })] };
    expect((await verdict(internal, claim)).status).toBe("broken");
    expect((await verdict(topic("#.a.#.b.#"), claim)).status).toBe("undecided");
    expect((await verdict(topic("#.a.#.b.#"), claim, { rabbitmq: "4.2.5" })).status).toBe("proved");
    expect((await verdict(topic("#").bindings, claim)).status).toBe("undecided");
  });

  test("a proof tells of a way that dead letters could take", async () => {
    const table = {
      ...topic("#"),
      queues: [queue("q", { "x-dead-letter-exchange": "", "x-dead-letter-routing-key": "far" }), queue("far")],
    };
    expect(await verdict(table, { kind: "never-reaches", queue: "far" })).toMatchObject({
      status: "proved",
      remark: { en: expect.stringContaining("`q`") },
    });
  });

  test("the limit of steps leaves it undecided, and fails the check", async () => {
    const claim = promising({ kind: "reaches", from: "x", queue: "q", every: "#.a.#" });
    const table = topic("a.#", "*.#.a.#");
    expect(await check(table, undefined, claim)).toMatchObject({ ok: true });
    expect(await check(table, undefined, { ...claim, steps: 2 })).toMatchObject({
      ok: false,
      promises: [{ status: "undecided" }],
    });
  });

  test("a promise about no vhost of the table is an error", async () => {
    const table = { ...topic("#"), vhosts: [{ name: "promo" }] };
    await expect(verdict(table, { kind: "reaches", vhost: "prom" })).rejects.toThrow("Did you mean `promo`");
  });
});
