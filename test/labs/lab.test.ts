import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import width from "fast-string-width";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadLabs } from "../../src/course/lab.ts";
import { stepLines } from "../../src/course/lab-steps.ts";
import { parseScenario } from "../../src/scenario/load.ts";
import { environment, KEEL, keel, ROOT, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { courseOf, courseWith, expectInOrder, HELLO, QUORUM } from "./support.ts";

const labs = await loadLabs();
const lab = (args, options) => keel(["lab", ...args, "--broker", "sim"], options);

describe.each(labs)("lab $id", ({ id, experiments }) => {
  test("prints its recorded output in order, within 80 columns, in both languages", async () => {
    const [zh, en] = await Promise.all([lab([id]), lab([id, "--lang", "en", "--rabbitmq", "3.13.7"])]);
    expect([zh.code, zh.stderr, en.code, en.stderr]).toEqual([0, "", 0, ""]);
    expect(zh.stdout).toMatch(/^broker: sim/);
    expectInOrder(
      zh.stdout,
      experiments.flatMap(({ output }) => output),
    );
    // The chapter prints this one line wider.
    const tooWide = (zh.stdout + en.stdout).split("\n").filter((line) => width(line) > 80);
    expect(tooWide.filter((line) => !line.startsWith("headers 队列 lab.h.any"))).toEqual([]);
  });

  test("asks and concludes in both languages", () => {
    for (const text of experiments.flatMap(({ question, conclusion }) => [question, conclusion])) {
      expect(text.zh).toMatch(/\p{sc=Han}.*[。？]$/u);
      expect(text.en).toMatch(/^\P{sc=Han}+[.?]$/u);
    }
  });
});

test("lists the labs", async () => {
  const [text, json] = await Promise.all([keel(["lab", "--lang", "en"]), keel(["lab", "--json"])]);
  expect(text.stdout).toContain("02  Publishing reliably");
  expect(JSON.parse(json.stdout).labs.map(({ id }) => id)).toEqual(["01", "02", "03", "04", "05", "06"]);
});

test("--only runs one experiment, and --json holds its observation", async () => {
  const result = JSON.parse((await lab(["1", "--only", "Mandatory", "--json"])).stdout);
  expect(result).toMatchObject({ broker: { kind: "sim", version: "4.3.6" }, lab: "01" });
  expect(result.experiments).toMatchObject([
    {
      name: "mandatory",
      status: "ran",
      returned: [{ step: 5, code: 312 }],
      queues: { "lab.m.info": [{ body: "routed" }] },
    },
  ]);
});

test("an outcome that depends on the version is shown for both versions", async () => {
  const args = ["03", "--only", "refusals", "--lang", "en"];
  const [old, current] = await Promise.all([lab([...args, "--rabbitmq", "4.2.5"]), lab(args)]);
  expectInOrder(old.stdout, [
    "queue q.strict.three received [('a.b.c', 'ABC')]",
    "| step 7 bind q.strict.three was refused: 406 PRECONDITION_FAILED",
  ]);
  expect(old.stdout).toContain("That is what RabbitMQ 4.2.5 does. The course's 4.3.6 differs");
  expect(current.stdout).not.toContain("Version:");
});

test("--bindings says when the table is the engine's", async () => {
  const { stdout } = await lab(["01", "--only", "topic", "--bindings", "--lang", "en"]);
  expect(stdout).toContain("not read from a broker\nsource_name\t");
  expect(stdout).toContain("\nlab.ex.topic\texchange\tlab.t.star\tqueue\ta.*.c\t[]\n");
});

test("steps are numbered as results number them", () => {
  const { steps } = parseScenario(`
- exchange: { name: ex, type: topic, durable: false }
- queue: { name: q, arguments: { x-max-length: 1 }, bindings: [{ source: ex, key: "#" }] }
- publish: { exchange: ex, keys: [a, b] }
- publish: { exchange: ex, key: c, body: "it's", mandatory: true }
- delete: { queue: q }`);
  expect(stepLines(steps)).toEqual([
    "    1  exchange ex (topic) durable=False",
    "  2-3  queue q x-max-length=1 <- ex '#'",
    "  4-5  publish ex 'a' 'b'",
    `    6  publish ex ('c', "it's") mandatory=True`,
    "    7  delete queue q",
  ]);
});

describe("an instructor's own lab", () => {
  const run = (course) => lab(["07", "--course", course, "--lang", "en"]);

  test("the authoring guide's example runs as recorded", async () => {
    const source = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/authoring-labs.md"), "utf8"))[1];
    const course = scratch({ "labs/07-alerts.yaml": source });
    expect((await run(course)).stdout).toContain("reached no queue  [('disk.warn', 'disk.warn')]");
    const { stdout } = await keel(["verify", "--course", course, "--broker", "sim", "--json"]);
    expect(JSON.parse(stdout).verdict).toBe("no-broker");
  });

  test("what the engine does not model is not run", async () => {
    const { code, stdout } = await run(courseOf(QUORUM));
    expect(code).toBe(0);
    expect(stdout).toMatch(/Not run: .*quorum/);
  });

  test("its text cannot control the terminal", async () => {
    const { stdout } = await run(courseOf(`    question: "a\\e[2Jb"\n    steps: [{ queue: { name: "q\\e[2J" } }]\n`));
    expect(stdout).toContain("a\\u001b[2Jb");
    expect(stdout).not.toContain("\u001b");
  });

  test.each([
    [
      "a sentence that YAML cuts at #",
      `    conclusion: Bind with #.error instead.\n${HELLO}`,
      "",
      /:5: YAML takes the #/,
    ],
    ["a misspelt field", `    conclusoin: x\n${HELLO}`, "", /:5: .*\n.*`conclusion`/],
    ["a name used twice", `${HELLO}  - name: one\n    title: Two\n${HELLO}`, "", /:8: Two experiments/],
    ["a later format", HELLO, "version: 2\nnovelty: 1\n", /:1: .*format version 2/],
    ["an ack of nothing", `${HELLO}      - ack: { consumer: c, body: x }\n`, "", /:8: .*`c`/],
  ])("%s is refused with its line", async (_name, experiment, head, message) => {
    const { code, stdout, stderr } = await run(courseOf(experiment, head));
    expect(code).toBe(2);
    expect(stderr).toMatch(message);
    expect(stdout).not.toContain("received");
  });

  test("an edited copy of a shipped lab is read anew", async () => {
    const course = courseWith("01", 'key: "a.*.c"', 'key: "x.*"');
    const { stdout } = await lab(["01", "--only", "topic", "--course", course]);
    expectInOrder(stdout, ["绑定[x.*] 的队列 lab.t.star 收到", "[('x.y', ...)]"]);
  });
});

test.each([
  [["09"], "Choose from: 01, 02"],
  [["01", "--only", "topik"], "Did you mean `topic`?"],
  [["--only", "topic"], "--only needs a lab"],
  [["01", "--step", "--json"], "--step"],
  [["--course", scratch({ "labs/README.md": "" })], "holds no lab"],
])("keel lab %j is a bad call", async (args, message) => {
  expect(await lab([...args, "--lang", "en"])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("--step goes on to the end when its input ends", async () => {
  const [stepped, plain] = await Promise.all([lab(["02", "--step"], { input: "a guess\n" }), lab(["02"])]);
  expect(stepped).toMatchObject({ code: 0, stdout: plain.stdout });
});

describeWith("tmux", "--step in a terminal", () => {
  test("hides each result until Enter, and Ctrl-C leaves", async () => {
    const socket = join(scratch(), "tmux");
    const tmux = (...args) =>
      execFileSync("tmux", ["-u", "-S", socket, ...args], { encoding: "utf8", env: environment() });
    const screen = () => tmux("capture-pane", "-p");
    const command = `trap : INT; "${process.execPath}" "${KEEL}" lab 02 --step --broker sim --lang en; echo exit $?; cat`;
    tmux("new-session", "-d", "-x", "80", "-y", "50", "sh", "-c", command);
    onTestFinished(() => void tmux("kill-server"));
    const waitFor = (pattern) => expect.poll(screen, { timeout: 20_000 }).toMatch(pattern);

    await waitFor(/press Enter/);
    expect(screen()).toContain("publish lab.ex.silent");
    expect(screen()).not.toMatch(/received|Conclusion/);
    tmux("send-keys", "only A1", "Enter");
    await waitFor(/lab.silent.orders received.*\[2\/6\].*press Enter/s);
    expect(screen()).not.toContain("NO_ROUTE");
    tmux("send-keys", "C-c");
    await waitFor(/exit 130/);
  });
});
