import { checkBind, checkExchange, checkQueue } from "../engine/checks.ts";
import { Router } from "../engine/router.ts";
import { alternateOf, type Binding, type Exchange, type Queue } from "../engine/topology.ts";
import { findingText } from "../messages/contract-findings.ts";
import { lostDeadLetters } from "./dead-letters.ts";
import { type Finding, finding, SEVERITIES } from "./finding.ts";
import { groupBy } from "./lists.ts";
import { MIRRORING_KEYS } from "./policy-precedence.ts";
import type { Questions } from "./questions.ts";
import { deadLetterExchangeOf, isModelled, isSystem, type Routing, refusalOf } from "./routing.ts";
import { slipsIn } from "./slips.ts";

/** What one table shows by itself, the worst first. */
export function lossesIn(routing: Routing, questions: Questions): Finding[] {
  const { stated } = routing.vhost;
  const declared = {
    exchange: groupBy(stated.exchanges ?? [], ({ name }) => name),
    queue: groupBy(stated.queues ?? [], ({ name }) => name),
  };
  // Policies give the topology copies of the rows, which are found again by name.
  const lineOf = (row: object): number | undefined =>
    stated.lineOf?.(row) ??
    stated.lineOf?.(declared["type" in row ? "exchange" : "queue"].get((row as Queue).name)?.[0] ?? row);
  return findingsIn(routing, questions)
    .map(({ row, ...rest }) => ({ ...rest, line: rest.line ?? (row && lineOf(row)) }))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function faultsIn(routing: Routing, questions: Questions): Finding[] {
  return findingsIn(routing, questions).filter(({ severity }) => severity === "fault");
}

function findingsIn(routing: Routing, questions: Questions): Finding[] {
  return [
    ...routing.vhost.remarks,
    ...danglingBindings(routing),
    ...danglingArguments(routing),
    ...refusals(routing),
    ...mirroring(routing),
    ...lostDeadLetters(routing, questions),
    ...slipsIn(routing),
  ];
}

function danglingBindings(routing: Routing): Finding[] {
  const { router, vhost } = routing;
  const absentEnds = vhost.topology.bindings
    .filter((binding) => !routing.holds(binding))
    .flatMap((binding) =>
      [
        { kind: "exchange" as const, name: binding.source, binding },
        { kind: binding.to, name: binding.destination, binding },
      ].filter(({ kind, name }) => !router[kind](name)),
    );
  return [...groupBy(absentEnds, ({ kind, name }) => `${kind} ${name}`).values()].map((ends) => {
    const { kind, name, binding } = ends[0] as (typeof ends)[number];
    if (kind === "exchange" && isSystem(name))
      return finding("note", "system-exchange", name, findingText.systemExchange(name), binding);
    return finding(
      "fault",
      `undeclared-${kind}`,
      name,
      findingText.undeclared(kind, name, ends.length, binding),
      binding,
    );
  });
}

/** A table that lists no exchanges cannot show that one is absent. */
function danglingArguments({ router, vhost: { topology, stated, unsure } }: Routing): Finding[] {
  if (!stated.exchanges) return [];
  const findings: Finding[] = [];
  const told = new Set<string>();
  const isAbsent = (name: unknown): name is string => typeof name === "string" && !router.exchange(name);
  for (const [role, list, targetOf] of [
    ["alternate-exchange", "exchanges", alternateOf],
    ["dead-letter-exchange", "queues", deadLetterExchangeOf],
  ] as const) {
    for (const owner of topology[list]) {
      const target = targetOf(owner as Exchange);
      if (!isAbsent(target)) continue;
      told.add(target);
      const severity = unsure[list].has(owner.name) || isSystem(target) ? "note" : "fault";
      findings.push(finding(severity, `undeclared-${role}`, owner.name, findingText[role](owner.name, target), owner));
    }
  }
  for (const policy of stated.policies ?? []) {
    const target = [policy.definition["alternate-exchange"], policy.definition["dead-letter-exchange"]].find(isAbsent);
    if (target === undefined || told.has(target)) continue;
    findings.push(finding("note", "policy-target", policy.name, findingText.policyTarget(policy.name, target), policy));
  }
  return findings;
}

function refusals(routing: Routing): Finding[] {
  const { router, rules } = routing;
  const { topology, stated } = routing.vhost;
  const findings: Finding[] = [];
  const declared = new Router({}, rules);
  const refused = (subject: string, row: Exchange | Queue | Binding, check: () => void): void => {
    const refusal = refusalOf(check);
    if (!refusal) return;
    const text = refusal.message.includes("inequivalent")
      ? findingText.declaredTwice(subject, refusal.message)
      : findingText.refused(row, rules.version, refusal.code, refusal.message);
    findings.push(finding("fault", "refused", subject, text, row));
  };
  for (const exchange of stated.exchanges ?? topology.exchanges) {
    const { name, type } = exchange;
    if (!isModelled(exchange) && type.startsWith("x-")) {
      findings.push(finding("note", "not-analysed", name, findingText.plugin(name, type), exchange));
    } else if (!isSystem(name)) refused(name, exchange, () => checkExchange(exchange, declared, rules));
    declared.addExchange(exchange);
  }
  for (const queue of stated.queues ?? []) {
    refused(queue.name, queue, () => checkQueue(queue, declared, rules));
    declared.addQueue(queue);
  }
  for (const binding of topology.bindings) {
    if (routing.holds(binding)) refused(binding.destination, binding, () => checkBind(binding, router, rules));
  }
  return findings;
}

/** Mirroring went in 4.0, and 4.2 is known to refuse its keys. */
function mirroring({ rules, vhost }: Routing): Finding[] {
  const isFrom = (version: string): boolean => rules.version.localeCompare(version, "en", { numeric: true }) >= 0;
  if (!vhost.stated.policies?.length || !isFrom("4.0")) return [];
  const findings: Finding[] = [];
  const isRefused = isFrom("4.2");
  for (const policy of vhost.stated.policies) {
    const key = MIRRORING_KEYS.find((each) => Object.hasOwn(policy.definition, each));
    if (key)
      findings.push(
        finding(
          isRefused ? "fault" : "note",
          "mirroring",
          policy.name,
          findingText.mirroring(policy.name, key, isRefused),
          policy,
        ),
      );
  }
  return findings;
}
