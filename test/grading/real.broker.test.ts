import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { acquireRunning } from "../../src/broker/own/acquire.ts";
import { declarations, publish } from "../../src/engine/steps.ts";
import { stepsOf } from "../../src/grading/flaws.ts";
import { instanceOf } from "../../src/grading/instance.ts";
import { writeSheet } from "../../src/grading/write.ts";
import { spellTopology } from "../../src/sheet/topology.ts";
import { verifyGrader } from "../../src/verify/graders.ts";
import { useBroker } from "../support/broker.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { designCase, graderFor, wanted } from "./designs.ts";
import { GRADERS, grade, gradeOne, LAB_01, STUDENT } from "./support.ts";

const scenario = (steps) => ({ file: "test", steps, lines: [] });

describeWith("broker", "grading beside a real broker", () => {
  const onBroker = useBroker();

  test("confirms counterexamples", () =>
    onBroker(async (runner) => {
      const refuted = fc
        .sample(designCase, { numRuns: 200, seed: 4 })
        .map((each) => ({ ...each, ...gradeOne("e", spellTopology(each.design), graderFor(each)) }))
        .filter(({ counterexample }) => counterexample?.key || counterexample?.headers)
        .slice(0, 40);
      expect(refuted).toHaveLength(40);
      for (const each of refuted) {
        const steps = [...declarations(each.design), publish({ exchange: "x1", ...each.counterexample })];
        const { queues, errors } = await runner.run(scenario(steps));
        expect(errors).toEqual([]);
        expect(queues.q1.length > 0).toBe(!wanted(each, each.counterexample.key));
      }
    }));

  test.each(GRADERS)("agrees with the exercises of lab $id", (grader) =>
    onBroker(async (runner) => {
      const checks = await verifyGrader(grader, runner, { draws: 1, sample: 1 });
      expect(checks.filter(({ failures, skipped }) => failures.length > 0 || skipped)).toEqual([]);
      expect(checks[0].onBroker).toBeGreaterThan(0);
    }),
  );

  test("captures a retry loop into a UTF-16 sheet, which stays UTF-16", async () => {
    const grader = GRADERS.find(({ id }) => id === "05");
    const draw = { student: STUDENT, salt: "salt" };
    const { exercise } = instanceOf(
      grader,
      grader.exercises.find(({ id }) => id === "retry-loop"),
      draw,
    );
    await onBroker((runner) => runner.run(scenario(stepsOf(exercise, exercise.solution)), { keep: true }));
    const cwd = scratch({ "a.yaml": iconv.encode(writeSheet(grader, draw, "zh"), "utf16le", { addBOM: true }) });
    expect(await keel(["capture", "--exercise", "retry-loop"], { cwd })).toMatchObject({ code: 0 });
    const text = iconv.decode(readFileSync(join(cwd, "a.yaml")), "utf16le");
    expect(grade(text, grader, draw).exercises.find(({ id }) => id === "retry-loop").status).toBe("correct");
  });

  describeWith("pika", "with pika", () => {
    test("captures the bindings that a student made", async () => {
      await onBroker(() => {});
      const broker = await acquireRunning();
      await broker.release();
      const script = `import pika, sys
ch = pika.BlockingConnection(pika.URLParameters(sys.stdin.read())).channel()
ch.exchange_declare("lab.ex.topic.demo", "topic")
ch.queue_declare("lab.demo.errors", durable=True)
for key in ["order.error", "order.*.#.error"]:
    ch.queue_bind("lab.demo.errors", "lab.ex.topic.demo", routing_key=key)`;
      execFileSync("python3", ["-c", script], { input: broker.amqpUrl });
      const cwd = scratch({ "a.yaml": writeSheet(LAB_01, { student: STUDENT }, "zh") });
      expect(await keel(["capture", "--exercise", "order-errors"], { cwd })).toMatchObject({ code: 0 });
      expect(grade(readFileSync(join(cwd, "a.yaml"), "utf8")).exercises[1].status).toBe("correct");
    });
  });
});
