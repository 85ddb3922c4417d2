import { wordsOf } from "./topic.ts";
import { codeOf, mix, NO_VALUES, TrieNode } from "./trie-node.ts";

export type { TrieNode };

const DOT = 46;

/** Topic patterns. All live nodes advance together, so a match costs at most words × nodes. */
export class TopicTrie<T> {
  private readonly root = new TrieNode<T>("");
  private readonly live: TrieNode<T>[] = [];
  private readonly next: TrieNode<T>[] = [];
  /** One copy of each word, which then stays in the processor's cache. */
  private readonly words = new Map<string, string>();
  private round = 0;

  add(pattern: string, value: T, wildcards: boolean = true): void {
    let node = this.root;
    for (const word of wordsOf(pattern)) {
      if (wildcards && word === "*") node = node.star ??= new TrieNode(word);
      else if (wildcards && word === "#") node = node.hash ??= new TrieNode(word, true);
      else node = node.literal(word, 0, word.length, codeOf(word)) ?? node.addLiteral(this.shared(word));
    }
    node.addValue(value);
  }

  /** The values of every pattern that matches, each once. */
  match(key: string): readonly T[] {
    let { live, next } = this;
    let count = enter(this.root, live, 0, ++this.round);
    for (let start = 0; key !== "" && start <= key.length && count > 0; ) {
      let end = start;
      let code = 0;
      for (; end < key.length; end++) {
        const character = key.charCodeAt(end);
        if (character === DOT) break;
        code = mix(code, character);
      }
      count = advance(live, count, next, ++this.round, key, start, end, code);
      const spent = live;
      live = next;
      next = spent;
      start = end + 1;
    }
    return valuesOf(live, count);
  }

  /** With `step`, matches a word at a time. A live node with values is a match. */
  start(): TrieNode<T>[] {
    const live: TrieNode<T>[] = [];
    enter(this.root, live, 0, ++this.round);
    return live;
  }

  step(live: readonly TrieNode<T>[], word: string): TrieNode<T>[] {
    const next: TrieNode<T>[] = [];
    advance(live, live.length, next, ++this.round, word, 0, word.length, codeOf(word));
    return next;
  }

  private shared(word: string): string {
    if (!this.words.has(word)) this.words.set(word, word);
    return this.words.get(word) ?? word;
  }
}

export function matchesTopic(pattern: string, key: string): boolean {
  const trie = new TopicTrie<true>();
  trie.add(pattern, true);
  return trie.match(key).length > 0;
}

/** Allocation is much of a match's time, so there is at most one, of the exact size. */
function valuesOf<T>(live: readonly TrieNode<T>[], count: number): readonly T[] {
  let total = 0;
  let last: readonly T[] = NO_VALUES;
  for (let i = 0; i < count; i++) {
    const { values } = live[i] as TrieNode<T>;
    if (values === NO_VALUES) continue;
    total += values.length;
    last = values;
  }
  if (total === last.length) return last;
  const found = new Array<T>(total);
  for (let i = 0, at = 0; i < count; i++) {
    const { values } = live[i] as TrieNode<T>;
    for (let j = 0; j < values.length; j++) found[at++] = values[j] as T;
  }
  return found;
}

/** Moves the live nodes over the word at `start`, into `next`. Returns how many are live then. */
function advance<T>(
  live: readonly TrieNode<T>[],
  count: number,
  next: TrieNode<T>[],
  round: number,
  key: string,
  start: number,
  end: number,
  code: number,
): number {
  let nextCount = 0;
  for (let i = 0; i < count; i++) {
    const node = live[i] as TrieNode<T>;
    if (node.loops) nextCount = enter(node, next, nextCount, round);
    if (node.star) nextCount = enter(node.star, next, nextCount, round);
    const child = node.literal(key, start, end, code);
    if (child) nextCount = enter(child, next, nextCount, round);
  }
  return nextCount;
}

/** Makes a node live, and the `#` nodes behind it, which may take no word. Returns the new count. */
function enter<T>(first: TrieNode<T>, live: TrieNode<T>[], count: number, round: number): number {
  for (let node: TrieNode<T> | undefined = first; node && node.liveInRound !== round; node = node.hash) {
    node.liveInRound = round;
    live[count++] = node;
  }
  return count;
}
