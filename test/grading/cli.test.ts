import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { solvedSheet, writeSheet } from "../../src/grading/write.ts";
import { keel, ROOT, scratch } from "../support/cli.ts";
import { LAB_01, STUDENT } from "./support.ts";

const solved = (answers, salt) => solvedSheet(LAB_01, { student: STUDENT, salt }, "en", answers);
const MISTAKEN = { "order-errors": "bindings: [order.*.error]", "shop-keys": "lab.demo.paid: [shop.order.paid]" };
const check = (text, ...args) => keel(["check", "--lang", "en", ...args], { cwd: scratch({ "mine.yaml": text }) });

test("start writes a sheet, and never over another file", async () => {
  const cwd = scratch();
  const args = ["start", "1", "--student", STUDENT, "--out", "a.yaml"];
  expect((await keel(args, { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, "a.yaml"), "utf8")).toBe(writeSheet(LAB_01, { student: STUDENT }, "zh"));
  writeFileSync(join(cwd, "a.yaml"), "my work");
  expect((await keel(args, { cwd })).code).toBe(2);
  expect(readFileSync(join(cwd, "a.yaml"), "utf8")).toBe("my work");
});

test("check passes a right sheet", async () => {
  expect(await check(solved())).toMatchObject({ code: 0, stdout: expect.stringContaining("Total: 21 / 21") });
});

test("check says what is wrong and why, and gives the answer only with --reveal", async () => {
  const [plain, json, revealed] = await Promise.all(
    [[], ["--json"], ["--reveal"]].map((args) => check(solved(MISTAKEN), ...args)),
  );
  expect(plain.code).toBe(1);
  expect(plain.stdout).toContain("`order.error` should reach");
  expect(plain.stdout).toContain("keel lab 01 --only incident");
  expect(JSON.parse(json.stdout).exercises[1]).toMatchObject({
    status: "wrong",
    counterexample: { key: "order.error" },
  });
  for (const secret of ["order.#.error", "shop.cart.paid"]) {
    expect(plain.stdout + json.stdout).not.toContain(secret);
    expect(revealed.stdout).toContain(secret);
  }
});

test("of an assigned sheet, check says only whether it can be read", async () => {
  const [right, wrong, broken, revealed] = await Promise.all([
    check(solved({}, "salt"), "--json"),
    check(solved(MISTAKEN, "salt"), "--json"),
    check(solved({ "order-errors": "bindings: [order" }, "salt")),
    check(solved({}, "salt"), "--reveal"),
  ]);
  expect(right).toMatchObject({ code: 0, stdout: wrong.stdout });
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringMatching(/Line \d+: The \[ is never closed/) });
  expect(revealed).toMatchObject({ code: 2, stdout: "" });
});

test("check without a file names the choice that it cannot make", async () => {
  const two = await keel(["check", "--lang", "en"], { cwd: scratch({ "a.yaml": solved(), "b.yml": solved() }) });
  expect(two).toMatchObject({ code: 2, stderr: expect.stringContaining("a.yaml, b.yml") });
  expect((await keel(["check"], { cwd: scratch() })).code).toBe(2);
});

test("--watch checks on every save, and outlives a sheet that cannot be read", async () => {
  const cwd = scratch({ "a.yaml": solved(MISTAKEN) });
  const { child } = keel(["check", "--watch", "--lang", "en"], { cwd });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const shows = (text) => vi.waitFor(() => expect(output).toContain(text), 20_000);
  try {
    await shows("order.error");
    writeFileSync(join(cwd, "a.yaml"), "");
    await shows("nothing in it");
    writeFileSync(join(cwd, "new"), solved());
    renameSync(join(cwd, "new"), join(cwd, "a.yaml"));
    await shows("Total: 21 / 21");
  } finally {
    child.kill();
  }
});

test("the authoring guide's grader works with --course", async () => {
  const [, source] = /```yaml\n([\s\S]*?)```/.exec(readFileSync(join(ROOT, "docs/authoring-graders.md"), "utf8"));
  const cwd = scratch({ "my-course/graders/07-alerts.yaml": source });
  expect((await keel(["start", "07", "--student", "1", "--course", "my-course"], { cwd })).code).toBe(0);
  const { stdout } = await keel(["check", "--course", "my-course", "--reveal", "--json"], { cwd });
  const sheet = join(cwd, "answers-07.yaml");
  const answers = JSON.parse(stdout).exercises.map(
    ({ id, solution }) => `  ${id}:\n${solution.replace(/^/gm, "    ")}\n`,
  );
  writeFileSync(sheet, `lab: 7\nstudent: 1\nanswers:\n${answers.join("")}`);
  expect((await keel(["check", "--course", "my-course"], { cwd })).code).toBe(0);
});
