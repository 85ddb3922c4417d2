import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { solvedSheet } from "../../src/grading/write.ts";
import { environment, keel, ROOT, scratch } from "../support/cli.ts";
import { grader, MAX, rosterCsv, student } from "./students.ts";
import { grade, shortSheet, snapshot } from "./support.ts";

const [A, B, LATE] = [0, 1, 2].map(student);
const ASSIGN = ["assign", "01", "--roster", "r.csv", "--out", "sheets", "--json"];

/** An instructor with a state folder of their own, who has assigned lab 01 to two students. */
async function instructor() {
  const [cwd, env] = [scratch({ "r.csv": rosterCsv([A, B]) }), { KEEL_HOME: scratch() }];
  const { saltFiles } = JSON.parse((await keel(ASSIGN, { cwd, env })).stdout);
  const { salt } = JSON.parse(readFileSync(saltFiles[0], "utf8"));
  return { cwd, env, saltFiles, salt, solved: (who) => solvedSheet(grader, { ...who, salt }, "zh") };
}

describe("keel assign", () => {
  test("keeps the salt in two private places, and in nothing that is handed out", async () => {
    const { cwd, env, saltFiles, salt, solved } = await instructor();
    expect(saltFiles).toHaveLength(2);
    if (process.platform !== "win32")
      expect(saltFiles.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
    expect(readdirSync(join(cwd, "sheets"))).toEqual([A, B].map(({ student, name }) => `${student}-${name}.yaml`));
    writeFileSync(join(cwd, "a.yaml"), solved(A));
    await keel(["down"], { cwd, env });
    expect((await grade(cwd, ["a.yaml", "--out", "out"], env)).submissions[0].score).toBe(MAX);
    expect(JSON.stringify([snapshot(join(cwd, "sheets")), snapshot(join(cwd, "out"))])).not.toContain(salt);
    expect(saltFiles.map((file) => JSON.parse(readFileSync(file, "utf8")).salt)).toEqual([salt, salt]);
  });

  test("grade finds the salt by either copy, and withholds the total without one", async () => {
    const { cwd, env, saltFiles, solved } = await instructor();
    const elsewhere = scratch({ "a.yaml": solved(A) });
    const scoreWith = async (args, home) => (await grade(elsewhere, ["a.yaml", ...args], home)).submissions[0];
    const stranger = { KEEL_HOME: scratch() };
    expect((await scoreWith([], env)).score).toBe(MAX);
    expect((await scoreWith(["--roster", join(cwd, "r.csv")], stranger)).score).toBe(MAX);
    expect((await scoreWith(["--salt", saltFiles[0]], stranger)).score).toBe(MAX);
    expect((await scoreWith(["--salt", (await instructor()).saltFiles[0]], env)).score).toBe(MAX);
    expect(await scoreWith([], stranger)).toMatchObject({ score: null, withheld: expect.stringContaining("--salt") });
  });

  test("a practice sheet earns nothing in a class that was assigned its sheets", async () => {
    const { env, solved } = await instructor();
    const practice = solvedSheet(grader, { student: "99990000" }, "zh");
    const cwd = scratch({ "a.yaml": solved(A), "b.yaml": practice });
    const scores = async (...args) => (await grade(cwd, args, env)).submissions.map(({ score }) => score);
    expect(await scores(".")).toEqual([MAX, null]);
    expect(await scores(".", "--practice")).toEqual([MAX, MAX]);
    expect(await scores("b.yaml")).toEqual([MAX]);
  });

  test("again, it adds a late student under the same salt and overwrites nothing", async () => {
    const { cwd, env, saltFiles } = await instructor();
    const before = snapshot(join(cwd, "sheets"));
    writeFileSync(join(cwd, "r.csv"), rosterCsv([A, B, LATE]));
    rmSync(saltFiles[0]);
    const again = JSON.parse((await keel(ASSIGN, { cwd, env })).stdout);
    expect([again.saltFiles, again.sheets.map(({ written }) => written)]).toEqual([saltFiles, [false, false, true]]);
    expect(snapshot(join(cwd, "sheets"))).toMatchObject(before);
    appendFileSync(join(cwd, again.sheets[0].file), "# mine");
    expect((await keel(ASSIGN, { cwd, env })).code).toBe(2);
  });

  test("puts no salt beside a roster that lies in the folder to hand out", async () => {
    const cwd = scratch({ "r.csv": rosterCsv([A]) });
    await keel(["assign", "01", "--roster", "r.csv", "--out", "."], { cwd, env: { KEEL_HOME: scratch() } });
    expect(readdirSync(cwd)).toEqual([`${A.student}-${A.name}.yaml`, "r.csv"]);
  });
});

describe.skipIf(process.platform === "win32")("keel bundle", () => {
  const run = (program, args, cwd, env) =>
    spawnSync(program, args, { cwd, env: environment({ KEEL_HOME: scratch(), ...env }), encoding: "utf8" });
  const unpack = (file, prefix) =>
    Object.fromEntries(Object.entries(unzipSync(readFileSync(file))).map(([path, bytes]) => [prefix + path, bytes]));

  /** Lays a bundle out as Gradescope does, runs setup.sh, and gives a function that grades one submission. */
  async function gradescope(cwd, env) {
    expect((await keel(["bundle", "gradescope", "--lab", "01", "--lang", "en"], { cwd, env })).code).toBe(0);
    const root = scratch(unpack(join(cwd, "autograder.zip"), "source/"));
    cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
    expect(run("bash", ["source/setup.sh"], root).status).toBe(0);
    const submit = (files, users = []) => {
      rmSync(join(root, "submission"), { recursive: true, force: true });
      cpSync(scratch(files), join(root, "submission"), { recursive: true });
      writeFileSync(join(root, "submission_metadata.json"), JSON.stringify({ users }));
      expect(run("bash", ["run_autograder"], root).status).toBe(0);
      return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
    };
    return { root, submit };
  }

  test("gradescope writes a valid result on every path", async () => {
    const { root, submit } = await gradescope(scratch(), { KEEL_HOME: scratch() });
    const full = submit({ "deep/answers (1).yaml": solvedSheet(grader, A, "zh"), "main.py": "print()" });
    expect(full).toMatchObject({ score: MAX, output_format: "text" });
    expect(full.tests.reduce((sum, { max_score = 0 }) => sum + max_score, 0)).toBe(MAX);
    expect(
      submit({ "a.yaml": shortSheet("1", { right: false }) }).tests.find(({ name }) => name === "order-errors").output,
    ).toContain("order.error");
    expect(submit({})).toMatchObject({ score: 0, output: expect.stringMatching(/^Not graded/) });
    expect(submit({ "a.docx": "x" }).output).toMatch(/Word/);
    expect(submit({ "a.yaml": "lab: 02\nanswers:\n" }).output).toMatch(/is for lab 02/);
    rmSync(join(root, "source/keel/dist/commands"), { recursive: true });
    expect(submit({ "a.yaml": shortSheet("1") })).toMatchObject({
      score: 0,
      output: expect.stringContaining("not your mistake"),
    });
  });

  test("gradescope grades assigned sheets for their owner only, and hides the marks", async () => {
    const { cwd, env, solved } = await instructor();
    const { submit } = await gradescope(cwd, env);
    const own = submit({ "a.yaml": solved(A) }, [{ name: A.name, email: "a@example.org" }]);
    expect([own.score, ...new Set(own.tests.map(({ visibility }) => visibility))]).toEqual([MAX, "after_published"]);
    expect(submit({ "a.yaml": solved(A) }, [{ name: B.name, email: "b@example.org" }]).score).toBe(0);
    expect(submit({ "a.yaml": solved(A) }, [{ name: "B", sid: B.student }]).score).toBe(0);
    expect(submit({ "a.yaml": solvedSheet(grader, { student: "9" }, "zh") }).score).toBe(0);
  });

  test("portable runs from any folder, with the course that was named and no salt", async () => {
    const { cwd, env, salt } = await instructor();
    for (const kind of ["labs", "graders"]) {
      const [first] = readdirSync(join(ROOT, kind)).sort();
      cpSync(join(ROOT, kind, first), join(cwd, "course", kind, first));
    }
    const { file } = JSON.parse(
      (await keel(["bundle", "portable", "--course", "course", "--json"], { cwd, env })).stdout,
    );
    const files = unpack(join(cwd, file), "我的 工具/");
    expect(Object.values(files).some((bytes) => Buffer.from(bytes).includes(salt))).toBe(false);
    expect(Object.keys(files).filter((path) => path.endsWith(".yaml"))).toHaveLength(2);
    const folder = `我的 工具/${file.replace(".zip", "")}`;
    expect(Buffer.from(files[`${folder}/keel.cmd`]).toString()).toMatch(/%\*\r\n$/);
    const { stdout } = run(
      "sh",
      [`${folder}/keel`, "grade", "a.yaml", "--json"],
      scratch({ ...files, "a.yaml": solvedSheet(grader, A, "en") }),
    );
    expect(JSON.parse(stdout).submissions[0].score).toBe(MAX);
  });
});
