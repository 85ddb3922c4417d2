import { checkHeader } from "../engine/headers.ts";
import type { Table, Value } from "../engine/values.ts";
import type { Budget } from "./budget.ts";
import { isOneKey, type KeyTest, type MessageSet, not, type Sample, someContains, type Test } from "./message-set.ts";
import { FEW, Union, unionOf } from "./union.ts";

type Choice = readonly MessageSet[];

/** One branch of the search: tests to pass, unions to stay out of, and choices that are still open. */
export interface Assumptions {
  required: Test[];
  bans: Union[];
  choices: Choice[];
}

/** Adds a set to a branch. Undefined when that puts one test on both sides. */
export function assume(branch: Assumptions, set: MessageSet, budget: Budget): Assumptions | undefined {
  const required = [...branch.required];
  const bans = [...branch.bans];
  const choices = [...branch.choices];
  const banned: Test[] = [];
  const seen = { yes: new Set<MessageSet>(), no: new Set<MessageSet>() };

  const add = (part: MessageSet, holds: boolean): void => {
    const done = holds ? seen.yes : seen.no;
    if (done.has(part)) return;
    done.add(part);
    if (part.kind === "not") add(part.part, !holds);
    else if (part.kind === "key" || part.kind === "header") {
      if (!holds) banned.push(part);
      else if (!required.some((test) => sameTest(test, part))) required.push(part);
    } else if (holds !== (part.kind === "all")) choices.push(holds ? part.parts : part.parts.map(not));
    else if (holds || part.parts.length <= FEW) for (const inner of part.parts) add(inner, holds);
    else {
      const union = unionOf(part.parts);
      if (!bans.includes(union)) bans.push(union);
      for (const inner of union.others) add(inner, false);
    }
  };
  add(set, true);
  budget.spend(1 + ((seen.yes.size + seen.no.size + choices.length + required.length * bans.length) >> 4));

  if (banned.length > 0) bans.push(new Union(banned));
  return required.some((test) => bans.some((ban) => ban.includes(test))) ? undefined : { required, bans, choices };
}

function sameTest(a: Test, b: Test): boolean {
  return a === b || (a.kind === "key" && b.kind === "key" && a.pattern === b.pattern && a.wildcards === b.wildcards);
}

/** The fewest headers that pass the required tests. If those are banned, so would any others be. */
export function fewestHeaders({ required, bans }: Assumptions, freeValue: Value): Table | undefined {
  const wanted = required.filter((test) => test.kind === "header");
  if (wanted.length === 0) return {};
  const values = new Map<string, Value>();
  for (const { name, value } of wanted) values.set(name, value ?? values.get(name) ?? freeValue);
  const headers = Object.fromEntries(values);
  const agree = wanted.every(({ name, value }) => checkHeader(headers, name, value) === "met");
  return agree && !bans.some((ban) => ban.takesHeaders(headers)) ? headers : undefined;
}

/** Of the choices that the sample fails, the one with the fewest options. */
export function brokenChoice({ choices }: Assumptions, sample: Sample, budget: Budget): Choice | undefined {
  const known = new Map<MessageSet, boolean>();
  const broken = choices.filter((options) => !someContains(options, sample, known));
  budget.spend(known.size >> 2);
  return broken.length === 0 ? undefined : broken.reduce((a, b) => (b.length < a.length ? b : a));
}

/** Banned options need not be tried, nor, once the key is settled, the patterns that miss it. */
export function stillOpen(options: Choice, { required, bans }: Assumptions, budget: Budget): Choice {
  if (options.length <= FEW) return options;
  const settled = required.find((test): test is KeyTest => test.kind === "key" && isOneKey(test));
  const open = settled ? unionOf(options).openTo(settled.pattern) : options;
  budget.spend(open.length >> 1);
  return open.filter((option) => option.kind !== "key" || !bans.some((ban) => ban.includes(option)));
}
