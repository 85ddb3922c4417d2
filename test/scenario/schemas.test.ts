import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { courseFiles } from "../../src/course/folder.ts";
import { schema as grader } from "../../src/course/grader-schema.ts";
import { schema as lab } from "../../src/course/lab-schema.ts";
import { scenarioSchema as scenario } from "../../src/scenario/schema.ts";
import { RECORDED } from "../support/recorded.ts";

const shipped = (kind) => [...courseFiles(kind).values()].map((file) => parse(readFileSync(file, "utf8")));

// `npx vitest run --config test/vitest.config.ts test/scenario/schemas --update` writes the published files again.
describe.each([
  ["scenario", scenario, RECORDED.map(({ steps }) => ({ steps }))],
  ["lab", lab, shipped("lab")],
  ["grader", grader, shipped("grader")],
])("the JSON Schema of a %s", (name, schema, samples) => {
  const published = z.toJSONSchema(schema, { io: "input", unrepresentable: "any", reused: "ref", target: "draft-7" });

  test("is published as the code has it", async () => {
    await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(`../../docs/schemas/${name}.json`);
  });

  test("accepts real files, and no unknown field", () => {
    const validator = z.fromJSONSchema(published);
    expect(samples.flatMap((sample) => validator.safeParse(sample).error?.issues ?? [])).toEqual([]);
    expect(validator.safeParse({ ...samples[0], unknown: 1 }).success).toBe(false);
  });
});
