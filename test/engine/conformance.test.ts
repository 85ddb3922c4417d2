import { expect, test } from "vitest";
import { rulesFor } from "../../src/engine/rules.ts";
import { simulate } from "../../src/scenario/simulate.ts";
import { RECORDED, recordedPart } from "../support/recorded.ts";

test.each(RECORDED)("$name", ({ scenario, rabbitmq, expect: recorded, differs }) => {
  expect(recordedPart(simulate(scenario.steps, rulesFor(rabbitmq)))).toEqual(recorded);
  const onCourseVersion = expect(recordedPart(simulate(scenario.steps)));
  (differs ? onCourseVersion.not : onCourseVersion).toEqual(recorded);
});
