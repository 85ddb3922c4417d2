import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import Papa from "papaparse";
import { expect } from "vitest";
import { keel } from "../support/cli.ts";

/** Runs `keel grade --json` in `cwd`, and expects it to succeed. */
export async function grade(cwd, args, env = {}) {
  const { code, stdout, stderr } = await keel(["grade", ...args, "--json", "--lang", "en"], { cwd, env });
  expect(code, stderr).toBe(0);
  const results = JSON.parse(stdout);
  const of = (number) => results.submissions.filter(({ student }) => student === number);
  const flags = (number) => results.attention.filter(({ student }) => student === number).map(({ kind }) => kind);
  return { ...results, of, flags, stderr };
}

export function readCsv(file) {
  return Papa.parse(readFileSync(file, "utf8").replace(/^\ufeff/, ""), { skipEmptyLines: true }).data;
}

/** Every file that a user sees in a folder, by its path. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll("\\", "/"));
  const seen = paths.filter((path) => !path.startsWith(".keel/")).sort();
  return Object.fromEntries(seen.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

/** A handwritten sheet with only the fixed design exercise. */
export function shortSheet(number, { right = true, more = "" } = {}) {
  return `lab: 01\nstudent: ${number}\n${more}answers:\n  order-errors:\n    bindings: ["order.${right ? "#" : "*"}.error"]\n`;
}
