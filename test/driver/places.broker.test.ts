import { join } from "node:path";
import { connect } from "amqplib";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Management } from "../../src/broker/management.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

const OWN = process.env.KEEL_TEST_BROKER ?? "auto";
const PASSWORD = "p@ss/word-3f9";
const HELLO = "[{queue: {name: hello}}, {publish: {key: hello, body: hi}}]";
const SLOW = "[{queue: {name: slow}}, {wait: {ms: 60000}}]";

const run = (steps, broker, env = {}) =>
  keel(["run", join(scratch({ "s.yaml": steps }), "s.yaml"), "--broker", broker, "--json", "--lang", "en"], { env });
const bodiesIn = ({ stdout, stderr }, queue) => JSON.parse(stdout || stderr).queues[queue].map(({ body }) => body);

describeWith("broker", "where a scenario runs", () => {
  let own;
  let api;
  let adminUrl;
  let plainUrl;
  let withApi;
  const names = async (...path) => (await api.get(...path)).map(({ name }) => name).toSorted();
  const onChannel = async (url, work) => {
    const connection = await connect(url);
    return work(await connection.createConfirmChannel()).finally(() => connection.close());
  };

  // keel's own broker stands in for someone else's, with an account that may not make vhosts.
  beforeAll(async () => {
    own = JSON.parse((await keel(["up", "--broker", OWN, "--json"])).stdout);
    api = new Management(own.managementUrl.replace("//", `//${own.username}:${own.password}@`));
    await api.call("PUT", ["vhosts", "team"], {});
    await api.call("PUT", ["users", "plain"], { password: PASSWORD, tags: "" });
    for (const user of ["plain", own.username]) {
      await api.call("PUT", ["permissions", "team", user], { configure: ".*", write: ".*", read: ".*" });
    }
    adminUrl = own.amqpUrl.replace("%2Flab", "team");
    plainUrl = adminUrl.replace(/\/\/.*@/, `//plain:${encodeURIComponent(PASSWORD)}@`);
    withApi = { KEEL_MANAGEMENT_URL: own.managementUrl };
    await onChannel(plainUrl, async (channel) => {
      await channel.assertQueue("theirs");
      channel.sendToQueue("theirs", Buffer.from("precious"));
      await channel.waitForConfirms();
    });
  });
  afterAll(() => keel(["down"]));

  const expectUntouched = async () => {
    expect(await names("vhosts")).toEqual(["/lab", "team"]);
    expect(await names("queues", "team")).toEqual(["theirs"]);
    expect(await onChannel(plainUrl, (channel) => channel.checkQueue("theirs"))).toMatchObject({ messageCount: 1 });
  };

  test("an administrator gets a throwaway vhost, where any name is free", async () => {
    const result = await run(HELLO.replaceAll("hello", "theirs"), adminUrl, withApi);
    expect(bodiesIn(result, "theirs")).toEqual(["hi"]);
    expect(JSON.parse(result.stdout).broker.kind).toBe("url");
    await expectUntouched();
  });

  test("another account works in its own vhost, two runs at once, and leaves nothing", async () => {
    const results = await Promise.all([run(HELLO, plainUrl, withApi), run(HELLO, plainUrl, withApi)]);
    expect(results.map((result) => bodiesIn(result, "hello"))).toEqual([["hi"], ["hi"]]);
    await expectUntouched();
  });

  test.each([
    "[{queue: {name: theirs}}]",
    "[{purge: {queue: theirs}}]",
    "[{delete: {queue: theirs}}]",
    "[{publish: {key: theirs}}]",
    "[{publish: {key: other, headers: {CC: [theirs]}}}]",
    "[{consume: {consumer: c, queue: theirs, auto_ack: true}}]",
    "[{queue: {name: q, arguments: {x-max-length: 0, x-dead-letter-exchange: '', x-dead-letter-routing-key: theirs}}}, {publish: {key: q}}]",
  ])("a name in use stops %s", async (steps) => {
    expect(await run(steps, plainUrl, withApi)).toMatchObject({ code: 3, stderr: expect.stringContaining("theirs") });
    await expectUntouched();
  });

  test.each(["[{restart: {}}]", "[{alarm: {raise: memory}}]"])("%s is never done to it", async (steps) => {
    expect(await run(steps, adminUrl, withApi)).toMatchObject({ code: 3, stdout: "" });
  });

  test("a wrong password is not printed", async () => {
    const result = await run(HELLO, plainUrl.replace("3f9", "wrong"), withApi);
    expect(result).toMatchObject({ code: 3, stderr: expect.not.stringContaining("word-wrong") });
  });

  test.each([
    ["SIGINT", () => plainUrl],
    ["SIGINT", () => adminUrl],
    ["SIGKILL", () => plainUrl],
    ["SIGKILL", () => adminUrl],
  ])("nothing stays after %s (%#)", async (signal, url) => {
    const running = run(SLOW, url(), withApi);
    await vi.waitFor(async () => expect(await names("queues")).toContain("slow"), 30_000);
    running.child.kill(signal);
    await running;
    if (signal === "SIGKILL") expect(bodiesIn(await run(HELLO, url(), withApi), "hello")).toEqual(["hi"]);
    await expectUntouched();
  });

  test.each([
    ["a message", (channel) => channel.sendToQueue("lab.d.info", Buffer.from("stale"))],
    ["a binding", (channel) => channel.bindQueue("lab.d.info", "lab.ex.direct", "debug")],
    ["a consumer", (channel) => channel.consume("lab.d.info", () => {}, { noAck: true })],
    [
      "other arguments",
      async (channel) => {
        await channel.deleteQueue("lab.d.info");
        await channel.assertQueue("lab.d.info", { maxLength: 0 });
      },
    ],
  ])("%s left on a lab's own queue does not change its result", async (_what, tamper) => {
    const lab = async () => (await keel(["lab", "01", "--only", "direct", "--broker", OWN])).stdout;
    const first = await lab();
    await onChannel(own.amqpUrl, async (channel) => {
      await tamper(channel);
      await channel.waitForConfirms();
      expect(await lab()).toBe(first);
    });
  });

  test("a lab keeps what the student built, and its result is not changed by it", async () => {
    const lab = async () => (await keel(["lab", "01", "--broker", OWN])).stdout;
    const first = await lab();
    await onChannel(own.amqpUrl, async (channel) => {
      await channel.assertQueue("mine");
      await channel.bindQueue("mine", "lab.ex.topic", "#");
      await channel.bindQueue("mine", "lab.ex.direct", "nobody");
      channel.sendToQueue("mine", Buffer.from("kept"));
      await channel.waitForConfirms();
    });
    expect(await lab()).toBe(first);
    expect(await onChannel(own.amqpUrl, (channel) => channel.checkQueue("mine"))).toMatchObject({ messageCount: 1 });
    expect((await api.bindings("/lab")).filter(({ destination }) => destination === "mine")).toHaveLength(2);
  });

  test("someone else's alarm ends a run, and is not waited for", async () => {
    await keel(["ctl", "--broker", OWN, "set_vm_memory_high_watermark", "0"]);
    const result = await run(HELLO, plainUrl, withApi);
    await keel(["ctl", "--broker", OWN, "set_vm_memory_high_watermark", "0.6"]);
    expect(result).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("memory") });
    await expectUntouched();
  });

  test.each(["quorum", "stream"])("a %s queue runs on a real broker", async (type) => {
    const steps = `[{queue: {name: q, arguments: {x-queue-type: ${type}}}}, {publish: {key: q, bodies: [a, b]}}]`;
    expect(bodiesIn(await run(steps, OWN), "q")).toEqual(["a", "b"]);
  });

  test.each([
    [
      "an alarm, with an empty body",
      `- queue: { name: q }
- alarm: { raise: disk }
- publish: { key: q, bodies: ["", a], confirm: false }
- inspect: { queue: q }
- alarm: { clear: disk }
- publish: { key: q, body: b, message_id: id-1 }`,
    ],
    [
      "publishing over HTTP",
      `- exchange: { name: "a/b %2F+订单", type: topic }
- exchange: { name: inner, type: topic, internal: true }
- queue: { name: q, arguments: { x-max-length: 1, x-overflow: reject-publish }, bindings: [{ source: "a/b %2F+订单", key: a }] }
- publish: { exchange: "a/b %2F+订单", keys: [a, b, a], via: http }
- publish: { exchange: missing, via: http }
- publish: { exchange: inner, via: http }
- publish: { key: nowhere, via: http }`,
    ],
  ])("the engine agrees on %s", async (_what, steps) => {
    const results = await Promise.all([run(steps, "sim"), run(steps, OWN)]);
    const [engine, broker] = results.map(({ stdout, stderr }) => ({
      ...JSON.parse(stdout || stderr),
      broker: 0,
      reasons: 0,
    }));
    expect(broker).toEqual(engine);
  });
});
