import { checkHeader } from "../engine/headers.ts";

import { TopicTrie } from "../engine/topic-trie.ts";
import { sameValue, type Table, type Value } from "../engine/values.ts";
import type { HeaderTest, KeyTest, MessageSet, Sample, Test } from "./message-set.ts";

/** Up to so many alternatives are tried one by one, and are copied into the union around them. */
export const FEW = 8;

const unions = new WeakMap<readonly MessageSet[], Union>();

/** Built once for a list, however many questions share it. */
export function unionOf(parts: readonly MessageSet[]): Union {
  let union = unions.get(parts);
  if (!union) {
    union = new Union(parts);
    unions.set(parts, union);
  }
  return union;
}

/** Alternatives, indexed so that testing a message does not take longer when there are more of them. */
export class Union {
  readonly keyTests: KeyTest[] = [];
  readonly keys = new TopicTrie<KeyTest>();
  /** The alternatives that the index does not cover. */
  readonly others: MessageSet[] = [];
  private readonly headerTests = new Map<string, HeaderTest>();
  /** Each set of headers that must all be there, under the one that fewest others ask for. */
  private readonly conjunctions = new Map<string, HeaderTest[][]>();
  private vocabulary: { keys: string; known: Map<Value, boolean> } | undefined;

  constructor(parts: readonly MessageSet[]) {
    const conjunctions: HeaderTest[][] = [];
    const flat = new Set(parts);
    for (const part of flat) {
      if (part.kind === "key") this.keyTests.push(part);
      else if (part.kind === "header") this.headerTests.set(headerId(part.name, part.value), part);
      else if (part.kind === "any" && part.parts.length <= FEW) for (const inner of part.parts) flat.add(inner);
      else if (part.kind === "all" && isHeaderList(part.parts)) conjunctions.push([...part.parts]);
      else this.others.push(part);
    }
    for (const test of this.keyTests) this.keys.add(test.pattern, test, test.wildcards);
    if (conjunctions.length > 0) this.index(conjunctions);
  }

  /** Whether one of the alternatives is this very test. A pattern matches its own spelling. */
  includes(test: Test): boolean {
    if (test.kind === "header") return this.headerTests.has(headerId(test.name, test.value));
    const same = ({ pattern, wildcards }: KeyTest): boolean => pattern === test.pattern && wildcards === test.wildcards;
    return this.keys.match(test.pattern).some(same);
  }

  /** Leaves out `others`. */
  takes({ key, headers }: Sample): boolean {
    return this.keys.match(key).length > 0 || this.takesHeaders(headers);
  }

  takesHeaders(headers: Table): boolean {
    if (this.headerTests.size + this.conjunctions.size === 0) return false;
    const met = ({ name, value }: HeaderTest): boolean => checkHeader(headers, name, value) === "met";
    return idsIn(headers).some(
      (id) => this.headerTests.has(id) || this.conjunctions.get(id)?.some((tests) => tests.every(met)),
    );
  }

  /** The alternatives that a message with this key could be in. */
  openTo(key: string): MessageSet[] {
    const conjunctions = [...this.conjunctions.values()].flat().map((parts): MessageSet => ({ kind: "all", parts }));
    return [...this.keys.match(key), ...this.headerTests.values(), ...conjunctions, ...this.others];
  }

  /** Whether a word or a header value occurs in any but `others`. Few are asked about, so no key is split. */
  mentions(word: string): boolean {
    this.vocabulary ??= {
      keys: `.${this.keyTests.map(({ pattern }) => pattern).join(".")}.`,
      known: new Map(
        [...this.headerTests.values(), ...[...this.conjunctions.values()].flat(2)].map(({ value }) => [value, true]),
      ),
    };
    const { keys, known } = this.vocabulary;
    if (!known.has(word)) known.set(word, keys.includes(`.${word}.`));
    return known.get(word) === true;
  }

  private index(conjunctions: HeaderTest[][]): void {
    const ids = conjunctions.map((tests) => tests.map(({ name, value }) => headerId(name, value)));
    const counts = new Map<string, number>();
    for (const id of ids.flat()) counts.set(id, (counts.get(id) ?? 0) + 1);
    for (const [at, tests] of conjunctions.entries()) {
      const rarest = (ids[at] as string[]).reduce((a, b) => ((counts.get(b) ?? 0) < (counts.get(a) ?? 0) ? b : a));
      if (!this.conjunctions.get(rarest)?.push(tests)) this.conjunctions.set(rarest, [tests]);
    }
  }
}

function isHeaderList(parts: readonly MessageSet[]): parts is readonly HeaderTest[] {
  return parts.length > 0 && parts.every(({ kind }) => kind === "header");
}

function headerId(name: string, value: Value): string {
  return JSON.stringify([name, typeof value === "object" && sameValue(value, []) ? [] : value]);
}

/** The ids of the tests that these headers pass. */
function idsIn(headers: Table): string[] {
  return Object.entries(headers).flatMap(([name, value]) => [headerId(name, value), headerId(name, null)]);
}
