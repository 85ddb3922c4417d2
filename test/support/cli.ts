import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const KEEL = join(ROOT, "dist/cli/keel.js");

const base = mkdtempSync(join(tmpdir(), "keel-test-"));
afterAll(() => rmSync(base, { recursive: true, force: true }));

/** A new folder holding `files`, removed after the test file. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(base, "d"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Each test file has a state folder of its own, and so a broker of its own. */
export const HOME = scratch();

export function environment(env = {}) {
  const { KEEL_BROKER: _broker, KEEL_LANG: _lang, FORCE_COLOR: _colour, ...inherited } = process.env;
  return { ...inherited, KEEL_HOME: HOME, ...env };
}

/** Runs the built CLI. The promise also carries the running `child`. */
export function keel(args, { cwd = ROOT, env = {}, input = "" } = {}) {
  const child = spawn(process.execPath, [KEEL, ...args], { cwd, env: environment(env) });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const ended = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output })));
  return Object.assign(ended, { child });
}
