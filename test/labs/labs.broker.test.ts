import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadLab } from "../../src/course/lab.ts";
import { runExperiment } from "../../src/course/lab-run.ts";
import { checkTrial } from "../../src/verify/labs.ts";
import { useBroker } from "../support/broker.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { courseOf, courseWith, expectInOrder, experimentsIn, QUORUM } from "./support.ts";

const lab01 = await loadLab("01");

async function expectLab01(broker, kind) {
  const run = (where) => keel(["lab", "01", "--broker", where]);
  const simulated = experimentsIn((await run("sim")).stdout);
  for (const { code, stdout } of [
    await run(broker),
    await run(broker),
    ...(await Promise.all([run(broker), run(broker)])),
  ]) {
    expect(code).toBe(0);
    expect(stdout).toMatch(new RegExp(`^broker: ${kind}.*RabbitMQ \\d`));
    expect(experimentsIn(stdout)).toBe(simulated);
    expectInOrder(
      stdout,
      lab01.experiments.flatMap(({ output }) => output),
    );
  }
}

for (const [kind, need] of [
  ["container", "docker"],
  ["local", "rabbitmq-server"],
]) {
  describeWith(need, `lab 01 on the ${kind} broker`, () => {
    afterAll(() => keel(["down"]));
    test("prints what the engine prints, twice in a row and two at once", () => expectLab01(kind, kind));
  });
}

describeWith("broker", "on a real broker", () => {
  const withBroker = useBroker();
  const own = process.env.KEEL_TEST_BROKER ?? "auto";
  const on = (broker, ...args) => keel([...args, "--broker", broker, "--lang", "en"], { env: management });
  let url: string;
  let management = {};
  beforeAll(async () => {
    const access = JSON.parse((await keel(["up", "--broker", own, "--json"])).stdout);
    url = access.amqpUrl;
    management = { KEEL_MANAGEMENT_URL: access.managementUrl };
  });

  test("--bindings prints rabbitmqctl's table, on each kind of broker", async () => {
    const rows = (stdout) => stdout.slice(stdout.indexOf("source_name\t")).split(/\r?\n/).sort();
    const listed = rows((await on(own, "lab", "01", "--bindings")).stdout);
    expect(listed).toEqual(rows((await keel(["ctl", "list_bindings", "-p", "/lab"])).stdout));
    expect(rows((await on(url, "lab", "01", "--bindings")).stdout)).toEqual(listed);
    expect(rows((await on("sim", "lab", "01", "--bindings")).stdout)).toEqual(listed);
  });

  test("lab 01 on a URL prints what the engine prints", async () => {
    Object.assign(process.env, management);
    await expectLab01(url, "url").finally(() => delete process.env.KEEL_MANAGEMENT_URL);
  });

  test("a result that a policy changed is flagged", async () => {
    await keel(["ctl", "set_policy", "-p", "/lab", "tiny", "^lab.t.hashall$", '{"max-length":1}']);
    const { stdout } = await on(own, "lab", "01", "--only", "topic");
    await keel(["ctl", "clear_policy", "-p", "/lab", "tiny"]);
    expect(stdout).toContain("Warning: This is not the expected result");
  });

  test("the whole course verifies", async () => {
    const junit = join(scratch(), "verify.xml");
    const { code, stdout } = await on(own, "verify", "--junit", junit);
    expect(code, stdout).toBe(0);
    expect(readFileSync(junit, "utf8")).toContain('name="lab 06" tests="3" failures="0" errors="0" skipped="0"');
  });

  test.each([
    ["a binding", 'key: "a.#" }', 'key: "a.b.#" }', "+ 绑定[a.b.#] 的队列 lab.t.hash 收到"],
    ["a line of the output", "[('info', 'direct:info')]", "[]", "+ direct 队列 lab.d.info"],
  ])("verify fails when %s is broken", async (_name, from, to, shown) => {
    const { code, stdout } = await on(own, "verify", "--course", courseWith("01", from, to));
    expect(code).toBe(1);
    expect(stdout).toContain("8 passed, 1 failed");
    expect(stdout).toContain(shown);
  });

  test("verify fails when a rule of the engine is broken", async () => {
    const check = await withBroker(async (real) => {
      const runner = { ...real, rules: { ...real.rules, maxHashWords: 0 } };
      return checkTrial(lab01, await runExperiment(lab01, lab01.experiments[0], { runner }), real.info);
    });
    expect(check.outcome).toBe("failure");
    expect(check.findings.map(({ what }) => what.en)).toContain(
      "The engine and the broker differ on queues.lab.i.hash.",
    );
  });

  test("what the engine does not model is checked against its recorded output", async () => {
    const { code, stdout } = await on(own, "verify", "--course", courseOf(QUORUM));
    expect([code, stdout]).toEqual([0, expect.stringContaining("does not model it")]);
    expect((await on(own, "verify", "--course", courseOf(QUORUM.replace("'hello'", "'bye'")))).code).toBe(1);
  });

  test("a URL skips restarts and alarms, which verify accepts only with --allow-skip", async () => {
    const shown = await on(url, "lab", "06");
    expect([shown.code, shown.stdout.match(/^Not run: /gm).length]).toEqual([0, 3]);
    expect(shown.stdout).not.toContain("Conclusion");
    expect((await on(url, "verify", "06")).code).toBe(1);
    const { code, stdout } = await on(url, "verify", "04", "06", "--allow-skip");
    expect(code).toBe(0);
    expect(stdout).toMatch(/lab 04 +6 passed\n.*Utilisation was not read.*lab 06 +0 passed, 3 not run/s);
  });
});
