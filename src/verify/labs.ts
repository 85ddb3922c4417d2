import type { BrokerInfo } from "../broker/types.ts";
import type { Lab } from "../course/lab.ts";
import { resultLines } from "../course/lab-output.ts";
import type { Trial } from "../course/lab-run.ts";
import { LANGS, type Text } from "../messages/text.ts";
import { verifyText } from "../messages/verify.ts";
import { type Check, checkOf, type Finding } from "./check.ts";
import { againstEngine, sideBySide } from "./mismatch.ts";
import { type Statement, statementsIn } from "./statements.ts";

/** What an experiment prints on the lab's version of RabbitMQ, and who says so. */
export interface Printed {
  by: Text;
  /** The statements in each language. Empty when neither the broker nor the engine could run it. */
  inEachLanguage: Statement[][];
}

export function printedBy(lab: Lab, trial: Trial, broker: BrokerInfo): Printed {
  const { experiment, observed, predicted, onLabVersion } = trial;
  const fromBroker = broker.kind !== "sim" && observed !== undefined && onLabVersion === undefined;
  const observation = onLabVersion ?? observed ?? predicted;
  const { scenario, format } = experiment;
  return {
    by: fromBroker ? verifyText.broker : verifyText.engineAt(lab.rabbitmq),
    inEachLanguage: observation
      ? LANGS.map((lang) =>
          statementsIn(resultLines(scenario.steps, observation, lang, format).map(({ text }) => text)),
        )
      : [],
  };
}

/** The broker must agree with the engine at its own version, and the recorded output with the lab's version. */
export function checkTrial(lab: Lab, trial: Trial, broker: BrokerInfo): Check {
  const { experiment, surprises, notRun, leftOut, predicted, onLabVersion } = trial;
  const faults = [...surprises.map(againstEngine), ...againstRecord(experiment.output, printedBy(lab, trial, broker))];
  if (faults.length > 0) faults.push({ what: verifyText.at(experiment.scenario.file, experiment.scenario.lines[0]) });
  const remarks = [
    onLabVersion && verifyText.dependsOnVersion(broker.version, lab.rabbitmq),
    predicted ? undefined : verifyText.unmodelled,
    leftOut,
  ];
  return checkOf(experiment.name, broker, { faults, notRun, remarks });
}

function againstRecord(output: readonly string[], { by, inEachLanguage }: Printed): Finding[] {
  const recorded = statementsIn(output);
  const isChinese = (statements: Statement[]): boolean => statements.some(({ text }) => /队列|消费者|第 /.test(text));
  const [chinese, english] = inEachLanguage;
  const printed = recorded.length === 0 || isChinese(recorded) ? chinese : english;
  const joined = (statements: Statement[]): string => statements.map(({ text }) => text).join("\n");
  if (!printed || inEachLanguage.some((each) => joined(each) === joined(recorded))) return [];
  return [
    {
      what: recorded.length === 0 ? verifyText.nothingRecorded : verifyText.recordDiffers,
      sides: sideBySide([verifyText.recorded, by], recorded, printed),
    },
  ];
}
