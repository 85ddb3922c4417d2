import type { Report, VhostReport } from "../contract/check.ts";
import { driftText, effectText, promiseText, reportText } from "../messages/contract-report.ts";
import { inBoth, type Lang, type Text } from "../messages/text.ts";
import { colour, pad, printable, width, wrap } from "./terminal.ts";

const MAX_ENTRIES = 200;

type Label = keyof typeof reportText.labels;
type Entry = [label: Label, text: Text];

const MILD: Partial<Record<Label, (text: string) => string>> = {
  proved: colour.green,
  unchanged: colour.green,
  note: colour.yellow,
  undecided: colour.yellow,
};

export function contractLines(report: Report, lang: Lang): string[] {
  const { file, against, rabbitmq, vhosts, limits, ok } = report;
  const prose = (text: Text): string[] => wrap(printable(text[lang]));
  return [
    ...prose(reportText.title(file, against, rabbitmq)),
    ...vhosts.flatMap((vhost) => ["", ...vhostLines(vhost, lang)]),
    ...(limits.length > 0 ? [""] : []),
    ...limits.flatMap(prose).map(colour.dim),
    "",
    ...prose(reportText.summary(ok, tally(vhosts))).map(ok ? colour.green : colour.red),
  ];
}

function vhostLines({ name, size, findings, promises, comparison }: VhostReport, lang: Lang): string[] {
  const section = <T>(title: Text, items: readonly T[], entryOf: (item: T) => Entry): string[] => {
    if (items.length === 0) return [];
    const entries = items.slice(0, MAX_ENTRIES).map(entryOf);
    const labelWidth = Math.max(...entries.map(([label]) => width(reportText.labels[label][lang])));
    return [
      "",
      colour.bold(title[lang]),
      ...entries.flatMap(([label, text]) => {
        const word = reportText.labels[label][lang];
        const [first = "", ...rest] = wrap(printable(text[lang]), `  ${pad(word, labelWidth)}  `);
        return [first.replace(word, (MILD[label] ?? colour.red)(word)), ...rest];
      }),
      ...(items.length > MAX_ENTRIES ? [`  ${reportText.more(items.length - MAX_ENTRIES)[lang]}`] : []),
    ];
  };
  const { drift = [], effects = [], routing } = comparison ?? {};
  const isProvedSame = drift.length > 0 && routing === "unchanged";
  const failuresFirst = <T>(items: T[], passes: (item: T) => boolean): T[] =>
    items.length > MAX_ENTRIES ? items.toSorted((a, b) => Number(passes(a)) - Number(passes(b))) : items;
  return [
    ...wrap(printable(reportText.vhost(name, size)[lang])),
    ...section(reportText.drift, drift, (each) => [each.change, driftText(each)]),
    ...(isProvedSame
      ? section(reportText.effect, [reportText.sameRouting], (text) => ["proved", text])
      : section(
          reportText.effect,
          failuresFirst(effects, ({ change }) => change === "unchanged"),
          (effect) => [effect.change, effectText(effect)],
        )),
    ...section(
      reportText.promises,
      failuresFirst(promises, ({ status }) => status === "proved"),
      ({ claim, source, ...verdict }) => [verdict.status, promiseText.verdict(claim, verdict, comparison && source)],
    ),
    ...section(reportText.losses, findings, ({ severity, text, line }) => [
      severity,
      line ? inBoth((each) => reportText.line(line)[each] + text[each]) : text,
    ]),
  ];
}

function tally(vhosts: VhostReport[]): Parameters<typeof reportText.summary>[1] {
  const findings = vhosts.flatMap((vhost) => vhost.findings).map(({ severity }) => severity);
  const promises = vhosts.flatMap((vhost) => vhost.promises).map(({ status }) => status);
  const count = (word: string): number => [...findings, ...promises].filter((each) => each === word).length;
  const isComparison = vhosts.some(({ comparison }) => comparison);
  return {
    drift: isComparison ? vhosts.reduce((sum, { comparison }) => sum + (comparison?.drift.length ?? 0), 0) : undefined,
    faults: isComparison ? undefined : count("fault"),
    proved: count("proved"),
    broken: count("broken"),
    undecided: count("undecided"),
    notes: count("note"),
  };
}
