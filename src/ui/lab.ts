import type { BrokerInfo } from "../broker/types.ts";
import type { Experiment, Lab } from "../course/lab.ts";
import { resultLines } from "../course/lab-output.ts";
import type { LabRun, Trial } from "../course/lab-run.ts";
import { stepLines } from "../course/lab-steps.ts";
import { labText } from "../messages/lab.ts";
import type { Lang, Text } from "../messages/text.ts";
import { observationLines } from "./observation.ts";
import { colour, printable, wrap } from "./terminal.ts";

export function labListLines(labs: readonly Lab[], lang: Lang): string[] {
  const [first] = labs;
  return [
    ...labs.flatMap(({ id, title, experiments }) => [
      ...wrap(printable(title[lang]), `${printable(id)}  `).map(colour.bold),
      ...wrap(experiments.map(({ name }) => name).join(", "), "    ").map(colour.dim),
    ]),
    "",
    printable(labText.howToRun(first?.id ?? "", first?.experiments[0]?.name ?? "")[lang]),
  ];
}

export function openingLines({ id, title }: Lab, lang: Lang): string[] {
  return [
    "",
    ...wrap(printable(labText.heading(id, title)[lang])).map(colour.bold),
    ...wrap(labText.legend[lang]).map(colour.dim),
  ];
}

/** All that a student may know before predicting. */
export function questionLines(lab: Lab, experiment: Experiment, lang: Lang): string[] {
  const { name, title, question, scenario } = experiment;
  const number = `[${lab.experiments.indexOf(experiment) + 1}/${lab.experiments.length}] `;
  return [
    "",
    ...wrap(`${printable(title[lang])} (${name})`, number).map((line) => colour.bold(colour.cyan(line))),
    ...paragraph(labText.question, question, lang),
    ...stepLines(scenario.steps).map(colour.dim),
    "",
  ];
}

export function answerLines(lab: Lab, trial: Trial, { version }: BrokerInfo, lang: Lang): string[] {
  const { experiment, observed, notRun, onLabVersion } = trial;
  if (!observed) return paragraph(labText.notRun, notRun, lang).map(colour.yellow);
  const { scenario, format, conclusion, erratum } = experiment;
  const versionLines = onLabVersion && [
    ...paragraph(labText.version, labText.onLabVersion(version, lab.rabbitmq), lang).map(colour.yellow),
    ...resultLines(scenario.steps, onLabVersion, lang, format).map(({ text }) => colour.dim(`| ${text}`)),
    "",
  ];
  return [
    ...observationLines(scenario.steps, observed, lang, format),
    "",
    ...(versionLines ?? []),
    ...paragraph(labText.note, trial.leftOut, lang).map(colour.yellow),
    ...(trial.surprises.length > 0 ? paragraph(labText.warning, labText.surprising(lab.id), lang).map(colour.red) : []),
    ...paragraph(labText.conclusion, conclusion, lang).map(colour.green),
    ...paragraph(labText.erratum, erratum, lang).map(colour.yellow),
  ];
}

export function closingLines(notes: readonly Text[], hints: readonly Text[], lang: Lang): string[] {
  return [
    notes.flatMap((note) => paragraph(labText.note, note, lang)),
    hints.flatMap((hint) => wrap(printable(hint[lang]))).map(colour.dim),
  ].flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
}

/** Chinese labels are short and of one width, so the text hangs beside them. */
function paragraph(label: Text, text: Text | undefined, lang: Lang): string[] {
  if (!text) return [];
  return lang === "zh" ? wrap(printable(text.zh), label.zh) : wrap(label.en + printable(text.en));
}

export function labSummary({ id, title, experiments }: Lab, lang: Lang): object {
  return { id, title: title[lang], experiments: experiments.map(({ name, title }) => ({ name, title: title[lang] })) };
}

export function labJson(lab: Lab, { info, trials, bindings }: LabRun, lang: Lang): object {
  return {
    broker: info,
    lab: lab.id,
    title: lab.title[lang],
    experiments: trials.map((trial) => trialJson(lab, trial, lang)),
    notes: lab.notes.map((note) => note[lang]),
    bindings,
  };
}

function trialJson(lab: Lab, trial: Trial, lang: Lang): object {
  const { name, title, question, scenario, format, conclusion, erratum } = trial.experiment;
  const { observed, notRun, onLabVersion } = trial;
  const posed = { name, title: title[lang], question: question?.[lang], steps: scenario.steps };
  if (!observed) return { ...posed, status: "skipped", reason: notRun?.[lang] };
  return {
    ...posed,
    status: trial.surprises.length > 0 ? "unexpected" : "ran",
    ...observed,
    reason: trial.leftOut?.[lang],
    output: resultLines(scenario.steps, observed, lang, format).map(({ text }) => text),
    simulated: onLabVersion && { version: lab.rabbitmq, ...onLabVersion },
    conclusion: conclusion?.[lang],
    erratum: erratum?.[lang],
  };
}
