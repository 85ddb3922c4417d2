import { expect, test } from "vitest";
import { z } from "zod";
import { schema as grader } from "../../src/course/grader-schema.ts";
import { schema as lab } from "../../src/course/lab-schema.ts";

// After a change to a format, `vitest -u` writes the files again.
test.each(Object.entries({ lab, grader }))("the published JSON Schema of a %s is current", async (name, schema) => {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any", reused: "ref" });
  await expect(`${JSON.stringify(json, null, 2)}\n`).toMatchFileSnapshot(`../../docs/schemas/${name}.schema.json`);
});
