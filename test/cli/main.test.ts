import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { keel, ROOT, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

const COMMANDS = readdirSync(join(ROOT, "src/commands")).map((file) => file.replace(/\.ts$/, ""));

test.each(COMMANDS)("keel %s --help has examples, fits 80 columns and speaks the language", async (command) => {
  const [zh, en] = await Promise.all([keel([command, "--help"]), keel([command, "-h", "--lang", "en"])]);
  expect(zh.stdout).toMatch(/\p{Script=Han}/u);
  expect(en.stdout).toMatch(new RegExp(`EXAMPLES\\n[^]*keel ${command}`));
  expect(en.stdout.split("\n")[0]).not.toMatch(/\p{Script=Han}/u);
  expect(en.stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test.each([
  [["grde"], "grade"],
  [["lab", "01", "--brker", "sim"], "--broker"],
  [["run"], "keel run --help"],
  [["run", "absent.yaml"], "absent.yaml"],
  [["lab", "01", "--rabbitmq", "new"], "4.3.6"],
  [["lab", "01", "--broker", "docker"], "container"],
])("keel %j exits 2 and points to %s", async (args, hint) => {
  expect(await keel(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(hint) });
});

test("piped input is not taken for an argument", async () => {
  expect(await keel(["lab"], { input: "99\n" })).toMatchObject({ code: 0, stderr: "" });
});

test("a run with a refused step exits 0, and says that it was the engine's", async () => {
  const cwd = scratch({ "s.yaml": "steps:\n  - publish: { exchange: missing }" });
  const { code, stdout } = await keel(["run", "s.yaml", "--broker", "sim", "--json"], { cwd });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ broker: { kind: "sim" }, errors: [{ step: 1, code: 404 }] });
});

test("a scenario's text cannot drive the terminal", async () => {
  const cwd = scratch({ "s.yaml": '[{queue: {name: "q\\e[2J"}}, {publish: {key: "q\\e[2J", body: "\\e]0;x\\a"}}]' });
  const { stdout } = await keel(["run", "s.yaml", "--broker", "sim"], { cwd });
  expect(stdout).toContain("[2J");
  expect(stdout).not.toContain("\x1b");
});

const completed = async (shell, ask) =>
  execFileSync(shell, ["-c", `${(await keel(["completion", shell])).stdout}\n${ask}`], {
    encoding: "utf8",
    env: { ...process.env, HOME: scratch() },
  }).trim();

describeWith(["bash", "zsh", "fish"], "completion", () => {
  test.each([
    ["keel gr", "grade"],
    ["keel lab 01 --bro", "--broker"],
    ["keel run ", ""],
  ])("of `%s`", async (line, expected) => {
    const words = `COMP_WORDS=(${line.replace(/ $/, ' ""')}); COMP_CWORD=${line.split(" ").length - 1}`;
    expect(await completed("bash", `${words}; _keel; echo $COMPREPLY`)).toBe(expected);
    expect(await completed("zsh", `${words}; emulate sh -c _keel; echo $COMPREPLY`)).toContain(expected);
    expect(await completed("fish", `cd; complete -C '${line}'`)).toBe(expected);
  });
});
