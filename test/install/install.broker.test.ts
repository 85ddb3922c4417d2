import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { environment, ROOT, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

/** As from a user's own shell: without what `npm test` adds, such as the checkout's tools on PATH. */
function run(cwd, program, ...args) {
  const inherited = Object.entries(environment()).filter(([name]) => !/^npm_(?!config_offline)/.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: process.env.PATH.replaceAll(ROOT, "") };
  const { status, stdout, stderr } = spawn.sync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

describeWith(["git", "docker"], "keel installed outside the checkout", () => {
  const source = scratch();
  const tarball = join(source, `keel-lab-${manifest.version}.tgz`);

  // Packing builds again, so it is done in a copy, away from the other tests.
  beforeAll(() => {
    cpSync(ROOT, source, { recursive: true, filter: (path) => !/^(node_modules|dist|\.git)$/.test(basename(path)) });
    run(source, "git", "init", "-q");
    run(source, "git", "add", ".");
    run(source, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "copy");
    run(source, "npm", "pack");
  }, 600_000);

  test.each([
    ["npm pack", tarball],
    ["a git URL", `git+${pathToFileURL(source)}`],
  ])("from %s runs lab 01 on a container and grades a class", { timeout: 600_000 }, (_from, spec) => {
    const [prefix, desk] = [scratch(), scratch({ "roster.csv": "学号,姓名\n001,甲\n002,乙\n" })];
    run(desk, "npm", "install", "--global", "--prefix", prefix, spec);
    const keel = (...args) => run(desk, join(prefix, process.platform === "win32" ? "keel.cmd" : "bin/keel"), ...args);

    expect(keel("lab", "01", "--broker", "container", "--rm")).toMatch(/container.*lab\.t\.star/s);
    keel("start", "01", "--student", "001", "--out", "class/001.yaml");
    const { submissions } = JSON.parse(keel("grade", "class", "--roster", "roster.csv", "--out", "results", "--json"));
    expect(submissions).toMatchObject([
      { student: "001", status: "graded", score: 0 },
      { student: "002", status: "missing" },
    ]);
  });

  test("as a library has types that a strict project accepts, and that catch a mistake", () => {
    const project = scratch({
      "package.json": '{ "type": "module" }',
      "use.ts": `import { gradeSheet, runScenario } from "keel-lab";
        const bodies: string[] | undefined = runScenario("[{queue: {name: q}}, {publish: {key: q, body: hi}}]").queues.q?.map((m) => m.body);
        const { max }: { max: number } = await gradeSheet("lab: 01\\nstudent: 1\\nanswers:\\n");
        // @ts-expect-error
        const wrong: string = runScenario([]).errors;
        console.log(bodies?.join(), max > 0);`,
    });
    run(project, "npm", "install", tarball);
    run(project, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "use.ts");
    expect(run(project, process.execPath, "use.js")).toBe("hi true\n");
  });
});
