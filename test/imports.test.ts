import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "../src");

/** A folder imports only from the rows above its own. */
const LAYERS = [
  ["engine"],
  ["analysis"],
  ["messages"],
  ["files"],
  ["scenario"],
  ["broker", "sheet"],
  ["course"],
  ["grading", "contract"],
  ["verify", "classroom", "explain"],
  ["play", "library"],
  ["ui"],
  ["cli"],
  ["commands", "build"],
];

/** These have no I/O, so they give the same answer anywhere. */
const PURE = ["engine", "analysis", "messages", "grading"];

const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => file.replaceAll("\\", "/"))
  .flatMap((file) =>
    [...readFileSync(join(SOURCE, file), "utf8").matchAll(/(?:from "|import\(["`])([^"`]+)/g)].map(([, target]) => ({
      file,
      from: file.split("/")[0],
      to: target.startsWith(".") ? posix.join(posix.dirname(file), target).split("/")[0] : target,
    })),
  );

const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

test("every folder has a layer", () => {
  expect(readdirSync(SOURCE).filter((folder) => rowOf(folder) < 0)).toEqual([]);
});

test("imports point one way", () => {
  expect(imports.filter(({ from, to }) => from !== to && rowOf(to) >= rowOf(from))).toEqual([]);
});

test("the engine imports nothing, and the pure layers do no I/O", () => {
  expect(imports.filter(({ from, to }) => from === "engine" && to !== "engine")).toEqual([]);
  expect(imports.filter(({ from, to }) => PURE.includes(from) && /^node:(?!crypto|util)/.test(to))).toEqual([]);
});
