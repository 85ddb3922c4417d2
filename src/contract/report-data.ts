import type { TestCase, TestSuite } from "../files/junit.ts";
import { driftText, effectText, promiseText, reportText } from "../messages/contract-report.ts";
import type { Lang } from "../messages/text.ts";
import { fails, type Report, type VhostReport } from "./check.ts";

const JSON_VERSION = 1;

export function reportJson({ vhosts, limits, strict: _strict, ...about }: Report, lang: Lang): object {
  const vhostJson = ({
    name = null,
    size,
    findings,
    promises,
    comparison,
  }: Omit<VhostReport, "name"> & { name?: string | null }): object => ({
    name,
    ...size,
    findings: findings.map(({ text, ...finding }) => ({ ...finding, message: text[lang] })),
    promises: promises.map(({ claim, remark, ...verdict }) => ({ ...claim, ...verdict, remark: remark?.[lang] })),
    routing: comparison?.routing,
    drift: comparison?.drift,
    effects: comparison?.effects.map((effect) => {
      const { reason, assumes } = { reason: undefined, assumes: undefined, ...effect };
      return { ...effect, reason: reason?.[lang], assumes: assumes?.[lang] };
    }),
  });
  return { version: JSON_VERSION, ...about, vhosts: vhosts.map(vhostJson), limits: limits.map((text) => text[lang]) };
}

/** A suite for each vhost. A check that found nothing is a passed case, so that CI shows it was run. */
export function reportSuites({ vhosts, strict, file }: Report, lang: Lang): TestSuite[] {
  return vhosts.map(({ name, findings, promises, comparison }) => {
    const drift = comparison?.drift.map(
      (each): TestCase => ({ name: `drift: ${driftText(each).en}`, outcome: "failure", detail: driftText(each)[lang] }),
    );
    const effects = comparison?.effects.map(
      (effect): TestCase => ({
        name: `effect: ${effect.queue ?? ""} ${effect.change} ${("exchange" in effect && effect.exchange) || ""}`.trim(),
        outcome: effect.change === "unchanged" ? "passed" : "failure",
        detail: effectText(effect)[lang],
      }),
    );
    const losses = findings.map(
      (finding): TestCase => ({
        name: `${finding.kind}: ${finding.subject}`,
        outcome: fails(finding, strict) ? "failure" : "skipped",
        detail: `${finding.line ? `${file}:${finding.line}: ` : ""}${finding.text[lang]}`,
      }),
    );
    const kept = promises.map(
      ({ claim, source, ...verdict }): TestCase => ({
        name: `promise: ${promiseText.claim(claim).en} (${source})`,
        outcome: verdict.status === "proved" ? "passed" : "failure",
        detail: `${reportText.labels[verdict.status][lang]}: ${promiseText.verdict(claim, verdict)[lang]}`,
      }),
    );
    const cases = [...(drift ?? []), ...(effects ?? []), ...losses];
    if (cases.every(({ outcome }) => outcome === "skipped")) {
      cases.push({ name: comparison ? "drift" : "silent-losses", outcome: "passed" });
    }
    return { name: name === undefined ? "contract" : `contract ${name}`, cases: numbered([...cases, ...kept]) };
  });
}

function numbered(cases: TestCase[]): TestCase[] {
  const counts = new Map<string, number>();
  return cases.map((each) => {
    const count = (counts.get(each.name) ?? 0) + 1;
    counts.set(each.name, count);
    return count === 1 ? each : { ...each, name: `${each.name} #${count}` };
  });
}
