import { checkHeader } from "../engine/headers.ts";
import type { TopicTrie } from "../engine/topic-trie.ts";
import type { Table, Value } from "../engine/values.ts";
import type { Budget } from "./budget.ts";
import { type HeaderTest, type KeyTest, type MessageSet, not, type Test, trieOf } from "./message-set.ts";

/** Tests that a message must fail, indexed once and then shared by every branch below. */
interface Ban {
  ids: Set<string>;
  keys: TopicTrie<KeyTest>;
  headers: HeaderTest[];
}

/** One branch of the search: tests to pass, tests to fail, and choices that are still open. */
export interface Assumptions {
  required: Test[];
  bans: Ban[];
  choices: (readonly MessageSet[])[];
}

/** Adds a set to a branch. Undefined when that puts one test on both sides. */
export function assume(branch: Assumptions, set: MessageSet, budget: Budget): Assumptions | undefined {
  const required = [...branch.required];
  const choices = [...branch.choices];
  const banned: Test[] = [];
  const seen = { yes: new Set<MessageSet>(), no: new Set<MessageSet>() };

  const add = (part: MessageSet, holds: boolean): void => {
    const done = holds ? seen.yes : seen.no;
    if (done.has(part)) return;
    done.add(part);
    if (part.kind === "not") add(part.part, !holds);
    else if (part.kind === "key" || part.kind === "header") (holds ? required : banned).push(part);
    else if (holds === (part.kind === "all")) for (const inner of part.parts) add(inner, holds);
    else choices.push(holds ? part.parts : part.parts.map(not));
  };
  add(set, true);
  budget.spend(1 + ((seen.yes.size + seen.no.size + choices.length) >> 4));

  const bans = banned.length > 0 ? [...branch.bans, banOf(banned)] : branch.bans;
  const byId = new Map(required.map((test) => [idOf(test), test]));
  if ([...byId.keys()].some((id) => bans.some(({ ids }) => ids.has(id)))) return undefined;
  return { required: [...byId.values()], bans, choices };
}

function banOf(tests: Test[]): Ban {
  return {
    ids: new Set(tests.map(idOf)),
    keys: trieOf(tests.filter((test) => test.kind === "key")),
    headers: tests.filter((test) => test.kind === "header"),
  };
}

function idOf(test: Test): string {
  return test.kind === "key" ? `${test.wildcards ? "~" : "="}${test.pattern}` : JSON.stringify([test.name, test.value]);
}

/** The fewest headers that pass the required tests. If those pass a banned test, so would any others. */
export function fewestHeaders({ required, bans }: Assumptions, freeValue: Value): Table | undefined {
  const wanted = required.filter((test) => test.kind === "header");
  const values = new Map<string, Value>();
  for (const { name, value } of wanted) values.set(name, value ?? values.get(name) ?? freeValue);
  const headers = Object.fromEntries(values);
  const passes = ({ name, value }: HeaderTest): boolean => checkHeader(headers, name, value) === "met";
  return wanted.every(passes) && !bans.some((ban) => ban.headers.some(passes)) ? headers : undefined;
}
