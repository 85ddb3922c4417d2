import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "amqplib";
import spawn from "cross-spawn";
import getPort from "get-port";
import { expect, onTestFinished, test } from "vitest";
import { stopPortMapper } from "../../src/broker/own/probe.ts";
import { end } from "../../src/broker/own/processes.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { buildSomething, depthOfSomething } from "./support.ts";

describeWith("rabbitmq-server", "a node that the user already runs", () => {
  test("is untouched, though every variable in the user's shell points to it", async () => {
    const [amqp, distribution, epmd] = [await getPort(), await getPort(), await getPort()];
    const folder = scratch({ enabled_plugins: "[].", "rabbitmq.conf": `listeners.tcp.default = 127.0.0.1:${amqp}` });
    const node = `users-${process.pid}@localhost`;
    const env = {
      HOME: folder,
      RABBITMQ_NODENAME: node,
      RABBITMQ_BASE: folder,
      RABBITMQ_CONFIG_FILE: join(folder, "rabbitmq.conf"),
      RABBITMQ_CONF_ENV_FILE: join(folder, "none"),
      RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, "enabled_plugins"),
      RABBITMQ_MNESIA_DIR: join(folder, "data"),
      RABBITMQ_MNESIA_BASE: folder,
      RABBITMQ_LOG_BASE: folder,
      RABBITMQ_PID_FILE: join(folder, "pid"),
      RABBITMQ_DIST_PORT: `${distribution}`,
      RABBITMQ_SERVER_START_ARGS: `-user_node ${node}`,
      ERL_AFLAGS: "-kernel inet_dist_use_interface {127,0,0,1}",
      ERL_EPMD_ADDRESS: "127.0.0.1",
      ERL_EPMD_PORT: `${epmd}`,
    };
    spawn("rabbitmq-server", [], { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
    const run = (...args) => keel([...args, "--broker", "local"], { env });
    onTestFinished(async () => {
      await run("down");
      await end(`-user_node ${node}`, "SIGKILL", 10);
      await stopPortMapper(epmd);
    });
    const url = `amqp://127.0.0.1:${amqp}`;
    await expect.poll(() => buildSomething(url), { timeout: 120_000, interval: 250 }).toBeUndefined();
    const files = () => ["pid", ".erlang.cookie", "enabled_plugins"].map((name) => readFileSync(join(folder, name)));
    const before = files();
    const connection = await connect(url);
    const disturbances = [];
    for (const event of ["error", "close", "blocked"]) connection.on(event, () => disturbances.push(event));

    expect((await run("lab", "06", "--only", "restart")).code).toBe(0);
    expect((await run("ctl", "list_vhosts", "--silent")).stdout.trim()).not.toMatch(/^\/$/m);
    expect((await run("ctl", "stop_app")).code).toBe(0);
    expect((await run("down")).code).toBe(0);

    expect(disturbances).toEqual([]);
    expect(await depthOfSomething(url)).toBe(1);
    expect(files()).toEqual(before);
    await connection.close();
  });
});
