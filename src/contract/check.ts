import { type Rules, rulesFor } from "../engine/rules.ts";
import { inputText } from "../messages/contract-input.ts";
import { scopeText } from "../messages/contract-report.ts";
import { InputError } from "../messages/errors.ts";
import type { Text } from "../messages/text.ts";
import { completed } from "./completion.ts";
import { type Drift, driftBetween } from "./drift.ts";
import { type Effect, effectsBetween } from "./effects.ts";
import type { Finding } from "./finding.ts";
import { faultsIn, lossesIn } from "./losses.ts";
import { type Claim, judgeClaim, type Verdict } from "./promises.ts";
import { DEFAULT_STEPS, Questions } from "./questions.ts";
import { Routing } from "./routing.ts";
import { pairVhosts, type Source } from "./sources.ts";
import type { Vhost } from "./vhost.ts";

export interface Options {
  promises?: { file: string; claims: Claim[] };
  /** The one vhost that was asked for. Promises about others are left out. */
  vhost?: string;
  rabbitmq?: string;
  steps?: number;
  /** Notes fail the check too. */
  strict?: boolean;
}

export interface VhostReport {
  name: string | undefined;
  size: Record<"exchanges" | "queues" | "bindings", number>;
  findings: Finding[];
  promises: (Verdict & { claim: Claim; source: string })[];
  /** Only in a comparison. */
  comparison?: { drift: Drift[]; effects: Effect[]; routing: "unchanged" | "changed" | "undecided" };
}

export interface Report {
  ok: boolean;
  strict: boolean;
  file: string;
  against?: string;
  /** The version whose rules were followed. */
  rabbitmq: string;
  vhosts: VhostReport[];
  /** What the result does not cover. */
  limits: Text[];
}

export function checkContract(contract: Source, against: Source | undefined, options: Options = {}): Report {
  const { steps = DEFAULT_STEPS, strict = false } = options;
  const rules = rulesFor(options.rabbitmq ?? against?.version ?? contract.version);
  const sources = against ? [contract, against] : [contract];
  const groups: Vhost[][] = against ? pairVhosts(contract, against) : contract.vhosts.map((vhost) => [vhost]);
  const names = groups.map((sides) => sides.find(({ name }) => name !== undefined)?.name);
  const claims = claimsByVhost(names, options);
  const rows = groups.flat().reduce((sum, { topology }) => sum + topology.bindings.length + topology.queues.length, 0);
  const questions = new Questions(steps, rows + claims.flat().length);

  let ownFaults = 0;
  const vhosts = groups.map((sides, index): VhostReport => {
    const routings = routingsOf(sides, rules);
    const promises = (claims[index] ?? []).flatMap((claim) =>
      routings.map((routing, side) => ({
        claim,
        source: sources[side]?.label ?? "",
        ...judgeClaim(claim, routing, questions),
      })),
    );
    const [expected, actual] = routings as [Routing, Routing?];
    const { exchanges, queues, bindings } = (sides[0] as Vhost).topology;
    const size = { exchanges: exchanges.length, queues: queues.length, bindings: bindings.length };
    const about = { name: names[index], size, promises };
    if (!actual) return { ...about, findings: lossesIn(expected, questions) };
    const findings = sides.flatMap(({ remarks }) => remarks).filter(({ severity }) => severity === "undecided");
    const comparison = compare(expected, actual, questions);
    ownFaults += faultsIn(expected, questions).length;
    return { ...about, findings, comparison };
  });
  const ok = vhosts.every(
    ({ findings, promises, comparison }) =>
      !findings.some((each) => fails(each, strict)) &&
      promises.every(({ status }) => status === "proved") &&
      (!comparison || (comparison.drift.length === 0 && comparison.routing === "unchanged")),
  );
  const limits = limitsOf(sources, vhosts);
  if (ownFaults > 0) limits.push(scopeText.lossesApart(contract.label, ownFaults));
  return { ok, strict, file: contract.label, against: against?.label, rabbitmq: rules.version, vhosts, limits };
}

export function fails({ severity }: Finding, strict: boolean): boolean {
  return strict || severity !== "note";
}

function routingsOf(sides: Vhost[], rules: Rules): Routing[] {
  return sides.map((vhost, side) => {
    const other = sides[1 - side];
    return new Routing(other ? completed(vhost, other) : vhost, rules);
  });
}

function compare(expected: Routing, actual: Routing, questions: Questions): VhostReport["comparison"] {
  const drift = driftBetween(expected.vhost, actual.vhost);
  const effects = drift.length > 0 ? effectsBetween(expected, actual, questions) : [];
  const changes = new Set(effects.map(({ change }) => change));
  const isChanged = changes.has("stops") || changes.has("starts") || changes.has("dead-letters");
  return { drift, effects, routing: isChanged ? "changed" : changes.has("undecided") ? "undecided" : "unchanged" };
}

/** A promise that fits no vhost is an error: passing over it would pass the check. */
function claimsByVhost(names: (string | undefined)[], { promises, vhost: asked }: Options): Claim[][] {
  const claims = names.map((): Claim[] => []);
  const known = names.flatMap((name) => name ?? []);
  const wanted = promises?.claims.filter(({ vhost = asked }) => asked === undefined || vhost === asked) ?? [];
  const file = promises?.file ?? "";
  if (promises && wanted.length === 0) throw new InputError(inputText.noPromiseFor(asked ?? ""), { file });
  for (const claim of wanted) {
    const { vhost, line } = claim;
    const fitsTheOnly = names.length === 1 && (vhost === undefined || known.length === 0);
    const list = claims[fitsTheOnly ? 0 : known.indexOf(vhost as string)];
    const problem =
      vhost === undefined ? inputText.promiseNeedsVhost : (all: string[]) => inputText.noSuchVhost(vhost, all);
    if (!list) throw new InputError(problem(known), { file, line });
    list.push(claim);
  }
  return claims;
}

function limitsOf(sources: Source[], reports: VhostReport[]): Text[] {
  const isBare = ({ vhosts }: Source): boolean => vhosts.some(({ stated }) => !stated.exchanges);
  const [bare, full] = [sources.filter(isBare), sources.find((source) => !isBare(source))];
  const hasProofs = reports.some(({ promises, comparison }) => promises.length > 0 || comparison?.drift.length);
  return [
    ...(bare[0] ? [full ? scopeText.borrowed(bare[0].label, full.label) : scopeText.bare] : []),
    ...sources.flatMap(({ label, unread = [] }) => (unread.length > 0 ? scopeText.unread(label, unread) : [])),
    ...(hasProofs ? [scopeText.proofs] : []),
  ];
}
