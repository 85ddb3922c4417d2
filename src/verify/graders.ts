import type { Runner } from "../broker/types.ts";
import type { Exercise, Grader } from "../course/grader.ts";
import { rulesFor } from "../engine/rules.ts";
import { publish, type Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import { behaves } from "../grading/design.ts";
import { stepsOf } from "../grading/flaws.ts";
import { gradeSheet, isDrawn, pointsOf } from "../grading/grade.ts";
import { type Instance, instanceOf } from "../grading/instance.ts";
import { MISCONCEPTIONS, runUnder, TRUTH } from "../grading/misconceptions.ts";
import { exampleOf } from "../grading/requirements.ts";
import { rowsOf, sameEntries } from "../grading/rows.ts";
import { solutionOf, spellRows, starterOf } from "../grading/solutions.ts";
import { solveWitness, witnessSteps } from "../grading/witness.ts";
import { UserError } from "../messages/errors.ts";
import { graderCheckText } from "../messages/grader-file.ts";
import type { Text } from "../messages/text.ts";
import { describeObstacle } from "../scenario/scenario.ts";
import { readSheet } from "../sheet/read.ts";
import { indented } from "../sheet/replace.ts";

export interface GraderCheck {
  exercise: string;
  draws: number;
  /** How many scenarios ran on the runner's broker. */
  onBroker: number;
  failures: Text[];
  skipped?: Text;
}

const MAX_REAL_WAIT_MS = 30_000;
const SLOW_VERBS = ["wait", "restart", "alarm"];

/** Steps to run, and the rows in which broker and engine must agree. */
type Probe = Parameters<typeof rowsOf>[0] & { steps: Step[] };

/** Over many draws a blank scores nothing and the solution full marks; a sample of them runs on the broker. */
export async function verifyGrader(
  grader: Grader,
  runner: Runner,
  { draws = 100, sample = 2 }: { draws?: number; sample?: number } = {},
): Promise<GraderCheck[]> {
  const checks: GraderCheck[] = [];
  for (const exercise of grader.exercises) {
    const students = Array.from({ length: isDrawn(exercise) ? draws : 1 }, (_, index) => String(20_260_001 + index));
    const check: GraderCheck = { exercise: exercise.id, draws: students.length, onBroker: 0, failures: [] };
    checks.push(check);
    try {
      for (const student of students) {
        if (check.failures.length === 0) check.failures.push(...faultsOfMarks(grader, exercise, student));
      }
      for (const student of check.failures.length === 0 ? students.slice(0, sample) : []) {
        const probes = probesOf(grader, instanceOf(grader, exercise, { student })).filter(isBrief);
        for (const probe of probes) await compare(probe, runner, student, check);
        // Other words would show nothing new that is worth more waiting.
        if (probes.some(({ steps }) => steps.some(({ verb }) => SLOW_VERBS.includes(verb)))) break;
      }
    } catch (error) {
      if (error instanceof Halt) check.failures.push(describeObstacle(error.obstacle).cause);
      else if (error instanceof UserError && error.exitCode === 2) check.failures.push(error.problem.cause);
      else throw error;
    }
  }
  return checks;
}

/** A wait of an hour costs the engine nothing, but cannot be sat through on a broker. */
function isBrief({ steps }: Probe): boolean {
  return steps.reduce((sum, step) => sum + (step.verb === "wait" ? step.ms : 0), 0) <= MAX_REAL_WAIT_MS;
}

function faultsOfMarks(grader: Grader, template: Exercise, student: string): Text[] {
  const rules = rulesFor(grader.rabbitmq);
  const instance = instanceOf(grader, template, { student });
  const { exercise, letters } = instance;
  const alone = { ...grader, exercises: [template] };
  const expect = (what: keyof typeof graderCheckText.answers, answer: string, score: number): Text[] => {
    const text = [`lab: "${grader.id}"`, "answers:", `  ${exercise.id}:`, ...indented(answer, "    ")].join("\n");
    const [result] = gradeSheet(readSheet(text, grader.id), alone, { student }).exercises;
    const isAsExpected = result?.score === score && (what !== "solution" || result.status === "correct");
    return !result || isAsExpected
      ? []
      : [graderCheckText.scores(what, student, result.score ?? 0, score, result.feedback)];
  };
  const faults = expect("blank", starterOf(exercise), 0);
  if (exercise.kind === "explain") return faults;
  faults.push(...expect("solution", solutionOf(instance, rules), pointsOf(exercise, grader.prose)));
  if (exercise.kind === "predict") {
    const rows = rowsOf(exercise, runUnder(TRUTH, exercise.steps, rules));
    const everything = rows.map(({ name, candidates }) => ({ name, entries: candidates }));
    faults.push(...expect("everything", spellRows(everything), 0));
  }
  if (exercise.kind === "choice") {
    const stray = exercise.options.find(({ mistake }) => mistake && !MISCONCEPTIONS.some(({ id }) => id === mistake));
    faults.push(
      ...expect("everything", letters.join(", "), 0),
      ...(stray?.mistake ? [graderCheckText.noMistake(stray.mistake)] : []),
    );
  }
  if (exercise.kind === "repair" && exercise.broken && behaves(exercise, exercise.broken, rules))
    faults.push(graderCheckText.notBroken);
  return faults;
}

function probesOf({ rabbitmq }: Grader, { exercise }: Instance): Probe[] {
  const queuesOf = (steps: Step[]): Probe => ({
    steps,
    ask: steps.flatMap((step) => (step.verb === "queue" ? step.name : [])).concat("codes"),
    by: "body",
    compare: "copies",
  });
  switch (exercise.kind) {
    case "predict":
      return [exercise];
    case "design":
    case "repair": {
      const built = stepsOf(exercise, exercise.solution);
      const examples = exercise.require.flatMap(({ from, must, never }) =>
        [must, never].flatMap((messages) => {
          const example = exampleOf(messages);
          return example ? publish({ exchange: from, ...example, body: `${from} ${JSON.stringify(example)}` }) : [];
        }),
      );
      const scenarios = exercise.scenarios.map((each) => ({ ...each, steps: [...built, ...each.steps] }));
      return [queuesOf([...built, ...examples]), ...scenarios];
    }
    case "witness": {
      const sample = solveWitness(exercise, rulesFor(rabbitmq));
      return sample ? [queuesOf(witnessSteps(exercise, sample))] : [];
    }
    case "choice":
      return exercise.options.flatMap(({ when }) =>
        when ? { ...when, steps: [...exercise.steps, ...when.steps] } : [],
      );
    case "explain":
      return [];
  }
}

/** The engine follows the broker's version here, so that an older broker can prove a newer course. */
async function compare(probe: Probe, runner: Runner, student: string, check: GraderCheck): Promise<void> {
  const { steps } = probe;
  const scenario = { file: check.exercise, steps, lines: [] };
  const obstacle = runner.cannotRun(scenario);
  if (obstacle) {
    check.skipped = obstacle;
    return;
  }
  const predicted = rowsOf(probe, runUnder(TRUTH, steps, runner.rules));
  const observed = rowsOf(probe, { steps, observation: await runner.run(scenario) });
  if (runner.info.kind !== "sim") check.onBroker++;
  for (const [index, row] of predicted.entries()) {
    const found = observed[index]?.entries ?? [];
    if (!sameEntries(row, found)) check.failures.push(graderCheckText.differs(student, row.name, row.entries, found));
  }
}
