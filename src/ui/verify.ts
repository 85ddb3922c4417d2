import type { TestSuite } from "../files/junit.ts";
import type { Lang, Text } from "../messages/text.ts";
import { verifyText } from "../messages/verify.ts";
import { type Check, type Finding, type Report, type Suite, tally, type Verdict } from "../verify/check.ts";
import { colour, pad, printable, wrap } from "./terminal.ts";

const INDENT = "    ";

type Paint = (text: string) => string;

const PAINT: Record<Check["outcome"], Paint> = {
  passed: colour.green,
  failure: colour.red,
  error: colour.red,
  skipped: colour.yellow,
};

/** One line for the suite, and below it each check that has something to say. */
export function suiteLines(suite: Suite, lang: Lang): string[] {
  const outcomes = suite.checks.map(({ outcome }) => outcome);
  const worst = (["failure", "skipped"] as const).find((outcome) => outcomes.includes(outcome)) ?? "passed";
  return [
    `${colour.bold(pad(printable(suite.name), 9))}  ${PAINT[worst](counts({ suites: [suite] })[lang])}`,
    ...alike(suite.checks.filter(({ findings }) => findings.length > 0)).flatMap(({ name, outcome, findings }) => [
      ...wrap(printable(name), `  ${verifyText.outcome[outcome][lang]}  `).map(PAINT[outcome]),
      ...findings.flatMap((finding) => [
        ...wrap(printable(finding.what[lang]), INDENT),
        ...sideLines(finding, lang, colour.red).map((line) => INDENT + line),
      ]),
    ]),
  ];
}

/** Checks that say the same thing say it once, under all their names. */
function alike(checks: readonly Check[]): Check[] {
  const merged = new Map<string, Check>();
  for (const { name, ...result } of checks) {
    const key = JSON.stringify(result);
    const earlier = merged.get(key);
    merged.set(key, { ...result, name: earlier ? `${earlier.name}, ${name}` : name });
  }
  return [...merged.values()];
}

export function verdictLines(report: Report, verdict: Verdict, lang: Lang): string[] {
  const paint = verdict === "passed" ? colour.green : colour.red;
  return ["", ...wrap(verifyText.verdict[verdict](counts(report))[lang]).map(paint)];
}

function counts(report: Report): Text {
  const { passed, failure, skipped } = tally(report);
  return verifyText.counts(passed, failure, skipped);
}

function sideLines({ sides }: Finding, lang: Lang, paint: Paint): string[] {
  return (sides ?? []).flatMap(({ label, lines }, index) => [
    ...(lines.length > 0 ? [`${label[lang]}:`] : []),
    ...lines.map(({ text, differs }) =>
      differs ? paint(`${index === 0 ? "-" : "+"} ${printable(text)}`) : `  ${printable(text)}`,
    ),
  ]);
}

/** The suites as plain text, for JUnit and JSON. */
export function plainSuites({ suites }: Report, lang: Lang): TestSuite[] {
  return suites.map(({ name, checks }) => ({
    name,
    cases: checks.map(({ name, outcome, findings }) => {
      const lines = findings.flatMap((finding) => [printable(finding.what[lang]), ...sideLines(finding, lang, String)]);
      return { name, outcome, detail: lines.join("\n") || undefined };
    }),
  }));
}
