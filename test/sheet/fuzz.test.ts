import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { gradeSheet } from "../../src/grading/grade.ts";
import { solvedSheet, writeSheet } from "../../src/grading/write.ts";
import { InputError } from "../../src/messages/errors.ts";
import { parseLines } from "../../src/sheet/block.ts";
import { contentLines } from "../../src/sheet/lines.ts";
import { readSheet } from "../../src/sheet/read.ts";
import { readTopology, spellTopology } from "../../src/sheet/topology.ts";
import { GRADERS, grade, STUDENT } from "../grading/support.ts";
import { topology } from "../support/topologies.ts";

const RUNS = Number(process.env.KEEL_FUZZ_RUNS ?? 1500);
const SOLVED = GRADERS.map((grader) => ({
  grader,
  text: solvedSheet(grader, { student: STUDENT }, "en").replace(/^ *#.*\n/gm, ""),
}));

const noise = fc.oneof(
  fc.constantFrom(
    ..."[]{}()\"'`,:#*-|>&!$\\\n\t .。，：“\0",
    "\n  ",
    "\n    - ",
    "null",
    "__proto__",
    "x-match",
    "1e999",
    "",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const edit = fc.record({ nudge: fc.nat(5000), cut: fc.nat(6), put: noise });

function edited(text, edits) {
  return edits.reduce((changed, { nudge, cut, put }) => {
    const at = nudge % (changed.length + 1);
    return changed.slice(0, at) + put + changed.slice(at + cut);
  }, text);
}

test("a damaged sheet gives a clear error or a result within bounds", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...SOLVED),
      fc.array(edit, { minLength: 1, maxLength: 8 }),
      ({ grader, text }, edits) => {
        let sheet;
        try {
          sheet = readSheet(edited(text, edits), "f");
        } catch (error) {
          return void expect(error).toBeInstanceOf(InputError);
        }
        for (const { score, max, status } of gradeSheet(sheet, grader).exercises) {
          expect(score >= 0 && score <= max).toBe(true);
          if (max > 0) expect(score === max).toBe(status === "correct");
        }
      },
    ),
    { numRuns: RUNS },
  );
});

test("damage inside one answer costs no other exercise a mark", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...SOLVED),
      fc.nat(),
      fc.array(edit, { minLength: 1, maxLength: 4 }),
      (solved, pick, edits) => {
        const [header, ...answers] = solved.text.split(/^(?= {2}\w)/m);
        const index = pick % answers.length;
        const [, name, body] = /^([^:]*:)([\s\S]*)/.exec(answers[index]);
        const text = header + answers.with(index, `${name}${edited(body, edits)}\n`).join("");
        const others = grade(text, solved.grader).exercises.filter((each, i) => i !== index && each.max > 0);
        expect(others.filter(({ status }) => status !== "correct")).toEqual([]);
        expect(others.length).toBeGreaterThan(0);
      },
    ),
    { numRuns: RUNS },
  );
});

test("a topology is read back as it was written, whatever its names hold", () => {
  const awkward = fc.string({ unit: fc.constantFrom(..."ab #*:,[]{}'\"“”’\\-|&，：。中"), minLength: 1 });
  fc.assert(
    fc.property(topology, awkward, awkward, (plain, key, name) => {
      const bindings = plain.bindings.map((each) => ({ ...each, key, arguments: { ...each.arguments, [name]: key } }));
      const written = { ...plain, queues: [...plain.queues, { name, durable: false, arguments: {} }], bindings };
      expect(readTopology(parseLines(contentLines(spellTopology(written, undefined, { bindings: [1] }))))).toEqual(
        written,
      );
    }),
    { numRuns: 300 },
  );
});

test("what keel writes is valid YAML", () => {
  for (const grader of GRADERS) {
    for (const text of [writeSheet, solvedSheet].map((write) =>
      write(grader, { student: "007", name: "张: 三" }, "zh"),
    )) {
      const { student, name, answers } = parse(text);
      expect([student, name, Object.keys(answers)]).toEqual(["007", "张: 三", grader.exercises.map(({ id }) => id)]);
    }
  }
});
