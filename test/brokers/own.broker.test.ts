import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import getPort from "get-port";
import { afterAll, beforeAll, expect, test } from "vitest";
import { processesWith } from "../../src/broker/own/processes.ts";
import { keel, ROOT, scratch } from "../support/cli.ts";
import { describeWith, onPath } from "../support/needs.ts";
import { buildSomething, depthOfSomething, filesIn, output, untilSaid } from "./support.ts";

const LINUX = process.platform === "linux";
const WINDOWS = process.platform === "win32";
const PATIENCE = { timeout: 60_000, interval: 250 };

for (const [kind, needs] of Object.entries({ container: "docker", local: "rabbitmq-server" })) {
  describeWith(needs, `keel's own broker: ${kind}`, () => {
    const home = join(scratch(), "张三 的 keel");
    const run = (args, env = {}) =>
      keel(args, { env: { KEEL_HOME: home, KEEL_BROKER: kind, KEEL_LANG: "en", ...env } });
    const up = async () => {
      const { stdout, stderr } = await run(["up", "--json"]);
      expect(stdout, stderr).not.toBe("");
      return JSON.parse(stdout);
    };
    let id;
    let access;

    /** Containers in any state, or the processes of running nodes. */
    const brokers = async () =>
      kind === "container"
        ? (output("docker", ["ps", "-aq", "--filter", `label=keel.home=${id}`]).match(/\w+/g) ?? [])
        : (await processesWith(`-sname ${id}@`)).map(({ pid }) => pid);
    const killBroker = async () => {
      const [broker] = await brokers();
      if (kind === "container") output("docker", ["kill", broker]);
      else process.kill(broker, "SIGKILL");
    };
    const volumes = () => (kind === "container" ? (output("docker", ["volume", "ls", "-q"]).match(/\w+/g) ?? []) : []);
    let volumesBefore;

    beforeAll(async () => {
      volumesBefore = volumes();
      const [first, second] = await Promise.all([up(), up()]);
      expect(second).toEqual(first);
      access = first;
      [id] = readdirSync(home);
      await buildSomething(access.amqpUrl);
    });
    afterAll(() => run(["down"]));

    test("two starts at once make one broker, on Khepri, with its management page 10000 ports up", async () => {
      expect(await brokers()).toHaveLength(1);
      expect(access.broker.kind).toBe(kind);
      expect(new URL(access.managementUrl).port - new URL(access.amqpUrl).port).toBe(10_000);
      expect((await fetch(access.managementUrl)).status).toBe(200);
      const { stdout } = await run(["ctl", "list_feature_flags"]);
      if (Number.parseFloat(access.broker.version) >= 4.2) expect(stdout).toMatch(/khepri_db\s+enabled/);
    });

    test.runIf(LINUX)("nothing listens beyond loopback", async () => {
      const sockets = output("ss", ["-Hlntup"]).split("\n");
      const [broker] = await brokers();
      const ports = [access.amqpUrl, access.managementUrl].map((url) => new URL(url).port);
      if (kind === "local") ports.push(/ERL_EPMD_PORT=(\d+)/.exec(readFileSync(`/proc/${broker}/environ`, "utf8"))[1]);
      const addresses = sockets
        .filter((line) => line.includes(`pid=${broker},`) || ports.some((port) => line.includes(`:${port} `)))
        .map((line) => line.split(/\s+/)[4]);
      expect(addresses.filter((address) => !/^(127\.0\.0\.1|\[::1\]):/.test(address))).toEqual([]);
      if (kind === "local") return expect(new Set(addresses.map((address) => address.split(":").at(-1))).size).toBe(4);
      expect(output("docker", ["port", broker]).match(/-> .*:/g)).toEqual(["-> 127.0.0.1:", "-> 127.0.0.1:"]);
      const inside = output("docker", ["exec", broker, "cat", "/proc/net/tcp", "/proc/net/tcp6"]);
      const open = [...inside.matchAll(/: 0+:(\w{4}) \S+ 0A/g)].map(([, port]) => Number.parseInt(port, 16));
      expect(new Set(open)).toEqual(new Set([5672, 15672]));
    });

    test("there is no guest", async () => {
      await expect(depthOfSomething(access.amqpUrl.replace(/\/\/.*@/, "//guest:guest@"))).rejects.toThrow(/403/);
      const { stdout } = await run(["ctl", "list_users", "--formatter", "json"]);
      expect(JSON.parse(stdout).map(({ user }) => user)).toEqual(["keel"]);
    });

    test("the password is in one private file, and only up prints it", async () => {
      const holders = filesIn(home).filter((file) => readFileSync(file).includes(access.password));
      expect(holders).toHaveLength(1);
      if (!WINDOWS) expect([holders[0], join(home, id)].map((file) => statSync(file).mode & 0o077)).toEqual([0, 0]);
      const junit = join(scratch(), "verify.xml");
      const calls = [["lab", "01", "--json"], ["verify", "01", "--junit", junit], ["doctor"], ["ctl", "environment"]];
      const results = await Promise.all(calls.map((args) => run(args)));
      expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
      const [broker] = await brokers();
      const elsewhere =
        kind === "container"
          ? ["inspect", "logs"].map((verb) => output("docker", [verb, broker]))
          : [await processesWith(id), LINUX && readFileSync(`/proc/${broker}/environ`, "utf8")];
      expect(JSON.stringify([results, elsewhere, readFileSync(junit, "utf8")])).not.toContain(access.password);
    });

    const pasted = async (heading) => {
      const paragraph = (await run(["up"])).stdout.split("\n\n").find((text) => text.split("\n")[0].includes(heading));
      return paragraph.split("\n").slice(1).join("\n");
    };

    describeWith("pika", "pika", () => {
      test("the snippet connects as it is pasted", async () => {
        const script = `${await pasted("pika")}\nprint(channel.queue_declare("mine", passive=True).method.message_count)`;
        expect(output("python3", ["-c", script])).toBe("1");
      });
    });

    const curl = WINDOWS ? "curl.exe" : "curl";
    test.for(
      [
        ["sh", onPath("sh"), [], `curl -s -u "$AUTH" $MQAPI/queues/$VH/mine`],
        [
          "PowerShell",
          onPath("pwsh", "pwsh.exe", "powershell.exe"),
          ["-NoProfile", "-Command", "-"],
          `${curl} -s -u "$AUTH" $MQAPI/queues/$VH/mine`,
        ],
        ["cmd", onPath("cmd.exe"), ["/q"], `curl -s -u "%AUTH%" %MQAPI%/queues/%VH%/mine`],
      ].filter(([, shell]) => shell),
    )("the curl variables work as they are pasted into %s", async ([name, shell, args, call]) => {
      const input = `${await pasted(`in ${name}`)}\n${call}\n`;
      expect(output(shell, args, { input })).toMatch(/"name":"mine".*"vhost":"\/lab"/);
    });

    test("ctl passes on rabbitmqctl's output and exit code", async () => {
      expect((await run(["ctl", "list_bindings", "-p", "/lab"])).stdout).toMatch(/lab\.ex\.topic\s.*a\.\*\.c/);
      expect(await run(["ctl", "no_such_command"])).toMatchObject({
        code: 64,
        stderr: expect.stringContaining("not found"),
      });
    });

    test("a warm lab loads neither testcontainers nor Ink", async () => {
      const NODE_V8_COVERAGE = scratch();
      expect(await run(["lab", "01"], { NODE_V8_COVERAGE, KEEL_BROKER: "auto" })).toMatchObject({
        code: 0,
        stderr: "",
      });
      const loaded = filesIn(NODE_V8_COVERAGE)
        .flatMap((file) => JSON.parse(readFileSync(file, "utf8")).result)
        .flatMap(({ url }) => (url.startsWith("file:") ? fileURLToPath(url) : []));
      const heavy = (files) =>
        ["org.testcontainers", "ink-root"].filter((mark) => files.some((file) => readFileSync(file).includes(mark)));
      expect(heavy(filesIn(join(ROOT, "dist")))).toHaveLength(2);
      expect(loaded.length).toBeGreaterThan(2);
      expect(heavy(loaded)).toEqual([]);
    });

    test("an alarm is cleared when keel is killed, without another run", async () => {
      const steps = [{ alarm: { raise: "memory" } }, { alarm: { raise: "disk" } }, { wait: { ms: 50_000 } }];
      const running = run(["run", join(scratch({ "alarm.json": JSON.stringify({ steps }) }), "alarm.json")]);
      const alarms = async () => {
        const headers = { authorization: `Basic ${btoa(access.env.AUTH)}` };
        return (await (await fetch(`${access.env.MQAPI}/health/checks/alarms`, { headers })).json()).alarms ?? [];
      };
      await expect.poll(alarms, PATIENCE).toHaveLength(2);
      running.child.kill("SIGKILL");
      await expect.poll(alarms, PATIENCE).toEqual([]);
    });

    test("after a crash it comes back at the same address, with what the student built", async () => {
      await killBroker();
      expect(await up()).toEqual(access);
      expect(await depthOfSomething(access.amqpUrl)).toBe(1);
      expect(await brokers()).toHaveLength(1);
    });

    test("when its port is taken it moves, and sends the stranger no password", async () => {
      await killBroker();
      const heard = [];
      const stranger = createServer((socket) => socket.on("data", (data) => heard.push(data)).end());
      const listen = () => once(stranger.listen(new URL(access.amqpUrl).port, "127.0.0.1"), "listening");
      await expect.poll(listen, PATIENCE).toEqual([]);
      const moved = await up();
      stranger.close();
      expect(moved.amqpUrl).not.toBe(access.amqpUrl);
      expect(heard.join("")).not.toContain(access.password);
      expect(await depthOfSomething(moved.amqpUrl)).toBe(1);
      expect(await brokers()).toHaveLength(1);
    });

    test("with its record damaged, auto finds the broker again and starts no second one", async () => {
      writeFileSync(join(home, id, `${kind}.json`), '{"format":1,"val');
      expect((await run(["lab", "01"], { KEEL_BROKER: "auto" })).stdout).toMatch(`broker: ${kind}`);
      expect(await depthOfSomething((await up()).amqpUrl)).toBe(1);
      expect(await brokers()).toHaveLength(1);
    });

    if (kind === "local")
      test("a node whose files vanish while it boots is booted again", async () => {
        await killBroker();
        await expect.poll(brokers).toEqual([]);
        const booting = up();
        await expect.poll(brokers, { ...PATIENCE, interval: 10 }).toHaveLength(1);
        rmSync(join(home, id, "node/enabled_plugins"));
        expect((await fetch((await booting).managementUrl)).status).toBe(200);
      });

    test.skipIf(WINDOWS)("down removes it even with the state folder lost", async () => {
      const { ports } = JSON.parse(readFileSync(join(home, id, `${kind}.json`), "utf8")).value;
      rmSync(home, { recursive: true });
      expect(JSON.parse((await run(["down", "--json"])).stdout)).toEqual({ removed: [kind] });
      for (const port of Object.values(ports)) expect(await getPort({ host: "127.0.0.1", port })).toBe(port);
      expect(await brokers()).toEqual([]);
      expect(volumes()).toEqual(volumesBefore);
    });

    test("after a kill during the first boot the next run works, and --rm leaves nothing", async () => {
      await run(["down"]);
      const killed = run(["up"]);
      await untilSaid(killed, "Starting RabbitMQ");
      await expect.poll(brokers, PATIENCE).toHaveLength(1);
      killed.child.kill("SIGKILL");
      expect((await run(["lab", "01", "--rm"])).stdout).toMatch(`broker: ${kind}`);
      expect(await brokers()).toEqual([]);
      expect(readdirSync(home)).toEqual([]);
      expect(volumes()).toEqual(volumesBefore);
    });
  });
}
