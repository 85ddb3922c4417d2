import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitCtlArguments } from "../../src/broker/own/ctl-arguments.ts";
import { keel, scratch } from "../support/cli.ts";
import { downloading, mockEngine } from "./mock-engine.ts";

const IMAGE = "mirror.invalid/rabbitmq:4.3-management";

/** keel on a machine with no rabbitmq-server, and with no Docker unless an address is given. */
function machine(DOCKER_HOST = `unix://${join(scratch(), "none.sock")}`, more = {}) {
  const env = { DOCKER_HOST, PATH: scratch(), KEEL_HOME: scratch(), KEEL_IMAGE: IMAGE, KEEL_LANG: "en", ...more };
  const run = async (...args) => {
    const result = await keel(args, { env });
    return { ...result, said: (result.stdout + result.stderr).replace(/\s+/g, " ") };
  };
  return Object.assign(run, { home: env.KEEL_HOME });
}

describe.concurrent("a pull that goes wrong", () => {
  const pulls = {
    "is refused": [
      (_send, response) => response.writeHead(500).end('{"message":"connection reset"}'),
      "connection reset",
    ],
    "fails half-way": [
      (send, response) => {
        send(downloading(1));
        response.end('{"error":"unexpected EOF"}\n');
      },
      "unexpected EOF",
    ],
    "loses the engine": [(_send, response) => response.write("\n", () => response.destroy()), "could not be pulled"],
    "never begins": [() => {}, "stalled for 20 s"],
    "repeats itself": [(send) => setInterval(() => send(downloading(1)), 200).unref(), "stalled for 20 s"],
  };
  test.for(Object.entries(pulls))("%s: auto moves on, says why and does not try again", async ([, [pull, cause]]) => {
    const engine = await mockEngine(pull);
    const run = machine(engine.address);
    const first = await run("lab", "01");
    expect(first.code).toBe(0);
    expect(first.stdout).toMatch(/^broker: sim/);
    for (const words of [cause, "--image", "no rabbitmq-server"]) expect(first.said).toContain(words);
    const second = await run("lab", "01");
    expect(second.said).toContain("did not try again");
    expect(engine.pulls).toBe(1);
  });

  test("is tried again for another image, by name, and after down", async () => {
    const engine = await mockEngine(pulls["is refused"][0]);
    const run = machine(engine.address);
    await run("lab", "01");
    expect((await run("doctor")).said).toContain("connection reset");
    expect((await run("lab", "01", "--broker", "container")).code).toBe(3);
    await run("down");
    expect(readdirSync(run.home)).toEqual([]);
    await run("lab", "01");
    await run("lab", "01", "--image", "other.invalid/rabbitmq");
    expect(engine.pulls).toBe(4);
  });
});

describe.concurrent("with no broker to be had", () => {
  test.for([
    ["container", "Docker is not running", "Start Docker"],
    ["local", "no rabbitmq-server on PATH", "nstall"],
  ])("%s never falls back", async ([kind, cause, next]) => {
    for (const command of [["lab", "01"], ["up"]]) {
      const { code, stdout, said } = await machine()(...command, "--broker", kind);
      expect({ code, stdout }).toEqual({ code: 3, stdout: "" });
      expect(said).toContain(cause);
      expect(said).toContain(next);
    }
  });

  test("up and ctl exit 3, down has nothing to do, and none leaves a file", async () => {
    const run = machine();
    expect(await run("up")).toMatchObject({ code: 3, said: expect.stringMatching(/Docker.*rabbitmq-server.*sim/) });
    expect(await run("ctl", "status")).toMatchObject({ code: 3, said: expect.stringContaining("keel up") });
    expect(JSON.parse((await run("down", "--json")).stdout)).toEqual({ removed: [] });
    expect((await run("up", "--broker", "sim")).code).toBe(2);
    expect(readdirSync(run.home)).toEqual([]);
  });

  test("doctor says what each kind lacks", async () => {
    const { brokers, auto } = JSON.parse((await machine()("doctor", "--json")).stdout);
    expect(brokers).toMatchObject([
      { kind: "container", ready: false, next: expect.stringContaining("Start Docker") },
      { kind: "local", ready: false, next: expect.stringMatching(/install/i) },
      { kind: "sim", ready: true },
    ]);
    expect(auto).toBe("sim");
  });

  test("doctor pulls nothing", async () => {
    const engine = await mockEngine();
    expect((await machine(engine.address)("doctor")).said).toContain("the first run pulls it");
    expect(engine.pulls).toBe(0);
  });

  test("an engine for Windows containers, or one reached by ssh, is named as the cause", async () => {
    const { address } = await mockEngine(undefined, { OSType: "windows" });
    expect((await machine(address)("up")).said).toContain("Switch to Linux containers");
    expect((await machine(address.replace("tcp", "ssh"))("up")).said).toContain("not a Docker engine on this machine");
  });

  test("down leaves the user's files in the state folder", async () => {
    const KEEL_HOME = scratch({ "node/notes.txt": "mine", "local.json": "{}" });
    await machine(undefined, { KEEL_HOME })("down");
    expect(["node/notes.txt", "local.json"].filter((name) => !existsSync(join(KEEL_HOME, name)))).toEqual([]);
  });
});

describe("ctl's arguments", () => {
  test("reach rabbitmqctl as they are", () => {
    const word = fc.string().filter((text) => !/^--($|lang|broker)/.test(text));
    fc.assert(
      fc.property(fc.array(word), fc.array(word), (before, after) => {
        const split = splitCtlArguments([...before, "--lang", "en", "--broker=local", ...after]);
        expect(split).toEqual({ broker: "local", args: [...before, ...after] });
      }),
    );
  });

  test("get back the vhost that Git Bash took for a path", () => {
    expect(splitCtlArguments(["list_queues", "-p", "C:/Program Files/Git/lab"]).args.at(-1)).toBe("/lab");
  });
});
