import type { Progress, Runner } from "../broker/types.ts";
import { type Rules, rulesFor } from "../engine/rules.ts";
import { Halt } from "../engine/stops.ts";
import { InputError } from "../messages/errors.ts";
import { labText } from "../messages/lab.ts";
import type { Text } from "../messages/text.ts";
import { type Difference, differences } from "../scenario/difference.ts";
import type { Observation } from "../scenario/observation.ts";
import { describeObstacle, locateHalt, type Scenario } from "../scenario/scenario.ts";
import { simulate } from "../scenario/simulate.ts";
import type { Experiment, Lab } from "./lab.ts";
import { type BindingTable, bindingTable } from "./lab-bindings.ts";

/** One experiment on one broker, beside what the engine makes of it. */
export interface Trial {
  experiment: Experiment;
  /** Missing when it was not run. */
  observed?: Observation;
  notRun?: Text;
  /** What a run on this broker had to do without. */
  leftOut?: Text;
  /** The engine's result at the broker's version. Missing for what the engine does not model. */
  predicted?: Observation;
  /** The engine's result at the lab's version, only where that is another result. */
  onLabVersion?: Observation;
  /** Where the broker did not do as predicted. */
  surprises: Difference[];
}

export type Source = Pick<Runner, "info" | "passedOver">;

export interface LabRun extends Source {
  trials: Trial[];
  bindings?: BindingTable;
}

/** Follows a lab while it runs. */
export interface Watcher {
  begin(source: Source): void;
  pose(experiment: Experiment): void;
  answer(trial: Trial, source: Source): void;
}

interface Setting {
  runner: Runner;
  progress: Progress;
}

export function selectExperiments(lab: Lab, only: string | undefined): Experiment[] {
  if (only === undefined) return lab.experiments;
  const chosen = lab.experiments.filter(({ name }) => name === only.trim().toLowerCase());
  const names = lab.experiments.map(({ name }) => name);
  if (chosen.length === 0) throw new InputError(labText.unknownExperiment(lab.id, only, names));
  return chosen;
}

/** Runs experiments for a student, and leaves their topology in `/lab`. */
export async function runLab(
  lab: Lab,
  experiments: readonly Experiment[],
  { runner, progress, bindings, watcher }: Setting & { bindings?: boolean; watcher?: Watcher },
): Promise<LabRun> {
  const trials: Trial[] = [];
  watcher?.begin(runner);
  for (const experiment of experiments) {
    watcher?.pose(experiment);
    const trial = await runExperiment(lab, experiment, { runner, progress, keep: true });
    watcher?.answer(trial, runner);
    trials.push(trial);
  }
  const { info, passedOver } = runner;
  return { info, passedOver, trials, bindings: bindings ? await bindingTable(runner, trials) : undefined };
}

export async function runExperiment(
  lab: Lab,
  experiment: Experiment,
  { runner, progress, keep }: Setting & { keep: boolean },
): Promise<Trial> {
  const scenario = runner.cannotRun(experiment.scenario)
    ? withoutUtilisation(experiment.scenario)
    : experiment.scenario;
  const simulated = runner.info.kind === "sim";
  const { observation: predicted, unmodelled } = predict(scenario, runner.rules);
  const expected =
    runner.rules.version === lab.rabbitmq ? undefined : predict(scenario, rulesFor(lab.rabbitmq)).observation;
  const onLabVersion = predicted && expected && differences(predicted, expected).length > 0 ? expected : undefined;
  const trial = { experiment, predicted, onLabVersion, surprises: [] };

  const notRun = simulated ? unmodelled : runner.cannotRun(scenario);
  if (notRun) return { ...trial, notRun };
  const leftOut = scenario === experiment.scenario ? undefined : labText.noUtilisation;
  const run = (): Promise<Observation> => runner.run(scenario, { keep });
  const isSlow = !simulated && scenario.steps.some(({ verb }) => verb === "restart" || verb === "alarm");
  const observed = await (isSlow ? progress(labText.running(experiment.name), run) : run());
  const surprises = predicted && !simulated ? differences(predicted, observed) : [];
  return { ...trial, leftOut, observed, surprises };
}

/** No lab records that moving average, so the other figures are still worth showing without it. */
function withoutUtilisation(scenario: Scenario): Scenario {
  const steps = scenario.steps.map((step) => (step.verb === "inspect" ? { ...step, utilisation: false } : step));
  return { ...scenario, steps };
}

function predict(scenario: Scenario, rules: Rules): { observation?: Observation; unmodelled?: Text } {
  try {
    return { observation: simulate(scenario.steps, rules) };
  } catch (error) {
    if (!(error instanceof Halt && error.obstacle.kind === "unmodelled")) throw locateHalt(error, scenario);
    return { unmodelled: describeObstacle(error.obstacle).cause };
  }
}
