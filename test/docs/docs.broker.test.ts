import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connect } from "amqplib";
import { zipSync } from "fflate";
import { afterAll, expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { keel, ROOT, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";

const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((file) => `docs/${file}`)]
  .filter((file) => file.endsWith(".md"))
  .map((file) => ({ file, text: readFileSync(join(ROOT, file), "utf8") }));

const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/** The commands of `sh` and `console` blocks. In a `console` block the lines below one are its output, `...` for a gap. */
function commandsIn(text) {
  return [...text.matchAll(/^```(sh|console)\n(.*?)^```/gms)].flatMap(([, kind, block]) =>
    block.split(kind === "sh" ? "\n" : /^\$ /m).flatMap((entry) => {
      const [line, ...output] = entry.split("\n");
      const words = line.replace(/ +# .*/, "").match(/"[^"]*"|\S+/g) ?? [];
      const shown = output
        .join("\n")
        .split(/^\.\.\.$/m)
        .map(squeezed);
      return words[0] === "keel" ? { line, args: words.slice(1).map((word) => word.replaceAll('"', "")), shown } : [];
    }),
  );
}

/** What a reader has at hand: the files that the manual says to save, a roster and a team's definitions. */
async function desk() {
  const saved = PAGES.flatMap(({ text }) => [...text.matchAll(/Save this as `(.*?)`:\n\n```\w+\n(.*?)^```/gms)]);
  const folder = scratch({
    ...Object.fromEntries(saved.map(([, name, content]) => [name, content])),
    "definitions.json": JSON.stringify({
      exchanges: [{ name: "orders", type: "topic", durable: true }],
      queues: [{ name: "q.alerts", durable: true }],
      bindings: [{ source: "orders", destination: "q.alerts", destination_type: "queue", routing_key: "order.#" }],
    }),
  });
  await writeXlsx([
    ["学号", "姓名"],
    ["20260001", "甲"],
  ]).toFile(join(folder, "名单.xlsx"));
  return folder;
}

/** What the manual leaves to people, between two commands. */
const BEFORE = {
  grade(folder) {
    const sheets = readdirSync(join(folder, "sheets")).map((name) => [
      name,
      readFileSync(join(folder, "sheets", name)),
    ]);
    writeFileSync(join(folder, "homework.zip"), zipSync(Object.fromEntries(sheets)));
  },
  async capture(_folder, env) {
    const connection = await connect(JSON.parse((await keel(["up", "--json"], { env })).stdout).amqpUrl);
    const channel = await connection.createChannel();
    await channel.assertExchange("lab.ex.topic.demo", "topic");
    await channel.assertQueue("lab.demo.errors");
    await channel.bindQueue("lab.demo.errors", "lab.ex.topic.demo", "order.#.error");
    await connection.close();
  },
};

test.each(PAGES)("the links of $file lead somewhere", ({ file, text }) => {
  const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(file), target)))).toEqual([]);
});

test("the library's example passes in a project of its own", async () => {
  const cwd = await desk();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/keel-lab"), "junction");
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  const report = execFileSync(process.execPath, [vitest, "run", "--reporter=json"], { cwd, encoding: "utf8" });
  expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 2 });
});

describeWith("broker", "the manual's commands", () => {
  const env = { KEEL_BROKER: process.env.KEEL_TEST_BROKER ?? "auto" };
  afterAll(() => keel(["down"]));

  test.each(PAGES.filter(({ text }) => commandsIn(text).length > 0))(
    "in $file",
    { timeout: 900_000 },
    async ({ text }) => {
      const cwd = await desk();
      for (const { line, args, shown } of commandsIn(text)) {
        await BEFORE[args[0]]?.(cwd, env);
        const { code, stdout, stderr } = await keel(args, { cwd, env, input: "\n".repeat(50) });
        // A sheet that nobody has answered fails its check.
        expect(code, `${line}\n${stdout}${stderr}`).toBe(args[0] === "check" ? 1 : 0);
        // The banner names whichever broker is at hand.
        for (const part of shown.filter((each) => !each.startsWith("broker:")))
          expect(squeezed(stdout)).toContain(part);
      }
    },
  );
});
