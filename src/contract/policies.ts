import { queueType } from "../engine/queue-arguments.ts";
import { BUILT_IN_EXCHANGES, DEFAULT_EXCHANGE, type Exchange, type Queue } from "../engine/topology.ts";
import { type Table, tableIdentity } from "../engine/values.ts";
import { findingText } from "../messages/contract-findings.ts";
import { type Finding, finding } from "./finding.ts";
import { groupBy } from "./lists.ts";
import { asBytes, namesMatching } from "./policy-pattern.ts";
import { exchangeUnder, queueUnder, suitsQueue } from "./policy-precedence.ts";

export interface Policy {
  name: string;
  operator: boolean;
  pattern: string;
  applyTo: string;
  priority: number;
  definition: Table;
}

export const APPLY_TO: Record<string, readonly string[]> = {
  all: ["exchange", "classic", "quorum", "stream"],
  exchanges: ["exchange"],
  queues: ["classic", "quorum", "stream"],
  classic_queues: ["classic"],
  quorum_queues: ["quorum"],
  streams: ["stream"],
};

/** After so many patterns have run out of time, the rest are not tried. */
const MAX_SLOW_PATTERNS = 3;

interface Target {
  name: string;
  bytes: string;
  /** `exchange`, or a queue's type. */
  type: string;
  /** The matching policies of the highest priority: ordinary ones, then operator policies. */
  best: [Policy[], Policy[]];
  /** Whether a policy that might outrank those could not be matched. */
  unmatchable?: boolean;
}

/** The names of those that the broker may treat otherwise, by choosing another policy than keel did. */
export type Unsure = Record<"exchanges" | "queues", Set<string>>;

interface Applied {
  exchanges: Exchange[];
  queues: Queue[];
  unsure: Unsure;
  remarks: Finding[];
}

/** One policy and one operator policy apply to each thing; policies of lower priority add nothing. */
export function applyPolicies(exchanges: Exchange[], queues: Queue[], policies: Policy[]): Applied {
  const unsure: Unsure = { exchanges: new Set(), queues: new Set() };
  if (policies.length === 0) return { exchanges, queues, unsure, remarks: [] };
  const builtIns = BUILT_IN_EXCHANGES.filter(({ name, internal }) => name !== DEFAULT_EXCHANGE && !internal);
  const resources = [...builtIns, ...exchanges, ...queues];
  const targets = resources.map(targetOf);
  const remarks = choosePolicies(targets, policies);
  const applied: Applied = { exchanges: [], queues: [], unsure, remarks };
  const ties: Tie[] = [];
  for (const [index, resource] of resources.entries()) {
    const { best, unmatchable } = targets[index] as Target;
    const under = (policy?: Policy, operator?: Policy): Exchange | Queue =>
      isExchange(resource)
        ? exchangeUnder(resource, policy?.definition)
        : queueUnder(resource, policy?.definition, operator?.definition);
    const [[policy], [operator]] = best;
    const result = under(policy, operator);
    const rivals = best.flatMap((group) =>
      group.slice(1).filter((rival) => {
        const other = rival.operator ? under(policy, rival) : under(rival, operator);
        return tableIdentity(other.arguments) !== tableIdentity(result.arguments);
      }),
    );
    if (rivals[0] || unmatchable) unsure[isExchange(resource) ? "exchanges" : "queues"].add(resource.name);
    if (rivals[0]) {
      ties.push({ name: resource.name, rivals: best[Number(rivals[0].operator)] as Policy[] });
    }
    if (!isExchange(result)) applied.queues.push(result);
    else if (index >= builtIns.length || result !== resource) applied.exchanges.push(result);
  }
  return { ...applied, remarks: [...remarks, ...tieNotes(ties)] };
}

interface Tie {
  name: string;
  rivals: Policy[];
}

function tieNotes(ties: Tie[]): Finding[] {
  const namesOf = (list: { name: string }[]): string[] => list.map(({ name }) => name);
  return [...groupBy(ties, ({ rivals }) => JSON.stringify(namesOf(rivals))).values()].map((group) => {
    const { name, rivals } = group[0] as Tie;
    return finding("note", "policy-tie", name, findingText.policyTie(namesOf(group), namesOf(rivals)), rivals[0]);
  });
}

function targetOf(resource: Exchange | Queue): Target {
  const type = isExchange(resource) ? "exchange" : String(queueType(resource.arguments));
  return { name: resource.name, bytes: asBytes(resource.name), type, best: [[], []] };
}

/** The broker breaks a tie by the order of its own store. Going by name gives every file the same answer. */
function choosePolicies(targets: Target[], policies: Policy[]): Finding[] {
  const remarks: Finding[] = [];
  let slow = 0;
  for (const policy of policies.toSorted((a, b) => b.priority - a.priority || (a.name < b.name ? -1 : 1))) {
    const slot = policy.operator ? 1 : 0;
    const types = APPLY_TO[policy.applyTo]?.filter((type) => suitsQueue(policy.definition, type)) ?? [];
    const open = targets.filter(
      ({ type, best }) => types.includes(type) && (best[slot][0] ?? policy).priority === policy.priority,
    );
    const names = open.map(({ bytes }) => bytes);
    const matches = slow < MAX_SLOW_PATTERNS ? namesMatching(policy.pattern, names) : "not-tried";
    if (typeof matches !== "string") {
      for (const [index, { best }] of open.entries()) if (matches[index]) best[slot].push(policy);
      continue;
    }
    for (const target of open) target.unmatchable = true;
    if (matches === "too-slow") slow++;
    const text = findingText.policyPattern(policy.name, policy.pattern, matches);
    remarks.push(finding("undecided", "policy-pattern", policy.name, text, policy));
  }
  return remarks;
}

function isExchange(resource: Exchange | Queue): resource is Exchange {
  return "type" in resource;
}
