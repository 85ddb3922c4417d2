import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

export const squeezed = (text) => text.split("\n").map((line) => line.replace(/ +/g, " ").trim());

/** A course holding one shipped lab, with one passage of it replaced. */
export function courseWith(id, from, to) {
  const name = readdirSync(join(ROOT, "labs")).find((each) => each.startsWith(id));
  const source = readFileSync(join(ROOT, "labs", name), "utf8");
  expect(source).toContain(from);
  return scratch({ [`labs/${name}`]: source.replace(from, to) });
}

export function courseOf(experiment, head = "") {
  return scratch({
    "labs/07-mine.yaml": `${head}title: Mine\nexperiments:\n  - name: one\n    title: One\n${experiment}`,
  });
}

export const HELLO = `    steps:
      - queue: { name: q }
      - publish: { key: q, body: hello }
`;

export const QUORUM = `    steps:
      - queue: { name: q, arguments: { x-queue-type: quorum } }
      - publish: { key: q, body: hello }
    output: queue q ends with [('q', 'hello')]
`;

/** A lab's output between its banner and its closing hints, which depend on the broker. */
export function experimentsIn(stdout) {
  return stdout.slice(stdout.indexOf("\n[1/"), stdout.lastIndexOf("\n\n"));
}

export function expectInOrder(stdout, lines) {
  const printed = squeezed(stdout);
  let at = -1;
  for (const line of squeezed(lines.join("\n"))) {
    at = printed.indexOf(line, at + 1);
    expect(at, line).not.toBe(-1);
  }
}
