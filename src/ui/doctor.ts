import type { Diagnosis, Finding } from "../broker/own/doctor.ts";
import { KEEL_VERSION } from "../files/installation.ts";
import { doctorText } from "../messages/doctor.ts";
import type { Lang } from "../messages/text.ts";
import { problemLines } from "./broker-banner.ts";
import { colour, printable, wrap } from "./terminal.ts";

export function doctorLines({ stateFolder, findings, auto }: Diagnosis, lang: Lang): string[] {
  return [
    `keel ${KEEL_VERSION}, Node ${process.versions.node}, ${process.platform} ${process.arch}`,
    printable(doctorText.stateFolder(stateFolder)[lang]),
    ...findings.flatMap((finding) => ["", ...findingLines(finding, lang)]),
    "",
    doctorText.auto(auto)[lang],
  ];
}

export function doctorJson({ stateFolder, findings, auto }: Diagnosis, lang: Lang): object {
  const brokers = findings.map(({ kind, facts, problem }) => ({
    kind,
    ready: !problem,
    facts: facts.map((fact) => fact[lang]),
    cause: problem?.cause[lang],
    next: problem?.next[lang],
  }));
  return { keel: KEEL_VERSION, node: process.versions.node, platform: process.platform, stateFolder, brokers, auto };
}

function findingLines({ kind, facts, problem }: Finding, lang: Lang): string[] {
  const verdict = problem ? colour.red(doctorText.unusable[lang]) : colour.green(doctorText.usable[lang]);
  return [
    `${colour.bold(kind)}: ${verdict}`,
    ...facts.flatMap((fact) => wrap(printable(fact[lang]), "  ")),
    ...(problem ? problemLines(problem, "  ", lang) : []),
  ];
}
