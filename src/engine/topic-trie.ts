import { wordsOf } from "./topic.ts";

const DOT = 46;

class Node<T> {
  readonly word: string;
  /** Literal children by the hash of their word, so that a key is matched without cutting it up. */
  literals: Map<number, Node<T>> | undefined = undefined;
  sameHash: Node<T> | undefined = undefined;
  star: Node<T> | undefined = undefined;
  hash: Node<T> | undefined = undefined;
  /** A `#` node stays live for every word that follows. */
  readonly loops: boolean;
  liveInRound = 0;
  readonly values: T[] = [];

  constructor(word: string, loops: boolean = false) {
    this.word = word;
    this.loops = loops;
  }
}

export type { Node as TrieNode };

function mix(hash: number, code: number): number {
  return (Math.imul(hash, 31) + code) & 0x3fffffff;
}

function hashOf(word: string): number {
  let hash = 0;
  for (let i = 0; i < word.length; i++) hash = mix(hash, word.charCodeAt(i));
  return hash;
}

/** Topic patterns. All live nodes advance together, so a match costs at most words × nodes. */
export class TopicTrie<T> {
  private readonly root = new Node<T>("");
  private live: Node<T>[] = [];
  private next: Node<T>[] = [];
  private round = 0;

  add(pattern: string, value: T, wildcards: boolean = true): void {
    let node = this.root;
    for (const word of wordsOf(pattern)) {
      if (wildcards && word === "*") node = node.star ??= new Node(word);
      else if (wildcards && word === "#") node = node.hash ??= new Node(word, true);
      else node = this.literalChild(node, word);
    }
    node.values.push(value);
  }

  /** The values of every pattern that matches, each once. */
  match(key: string): T[] {
    let { live, next } = this;
    let count = enter(this.root, live, 0, ++this.round);
    for (let start = 0; key !== "" && start <= key.length && count > 0; ) {
      let end = start;
      let hash = 0;
      for (; end < key.length; end++) {
        const code = key.charCodeAt(end);
        if (code === DOT) break;
        hash = mix(hash, code);
      }
      count = advance(live, count, next, ++this.round, key, start, end, hash);
      const spent = live;
      live = next;
      next = spent;
      start = end + 1;
    }
    const found: T[] = [];
    for (let i = 0; i < count; i++) for (const value of (live[i] as Node<T>).values) found.push(value);
    return found;
  }

  /** With `step`, matches a word at a time. A live node with values is a match. */
  start(): Node<T>[] {
    const live: Node<T>[] = [];
    enter(this.root, live, 0, ++this.round);
    return live;
  }

  step(live: readonly Node<T>[], word: string): Node<T>[] {
    const next: Node<T>[] = [];
    advance(live, live.length, next, ++this.round, word, 0, word.length, hashOf(word));
    return next;
  }

  private literalChild(parent: Node<T>, word: string): Node<T> {
    const hash = hashOf(word);
    parent.literals ??= new Map();
    const first = parent.literals.get(hash);
    for (let child = first; child; child = child.sameHash) if (child.word === word) return child;
    const child = new Node<T>(word);
    child.sameHash = first;
    parent.literals.set(hash, child);
    return child;
  }
}

/** Moves the live nodes over the word at `start`, into `next`. Returns how many are live then. */
function advance<T>(
  live: readonly Node<T>[],
  count: number,
  next: Node<T>[],
  round: number,
  key: string,
  start: number,
  end: number,
  hash: number,
): number {
  let nextCount = 0;
  for (let i = 0; i < count; i++) {
    const node = live[i] as Node<T>;
    if (node.loops) nextCount = enter(node, next, nextCount, round);
    if (node.star) nextCount = enter(node.star, next, nextCount, round);
    let child = node.literals?.get(hash);
    while (child && !spells(child.word, key, start, end)) child = child.sameHash;
    if (child) nextCount = enter(child, next, nextCount, round);
  }
  return nextCount;
}

/** Makes a node live, and the `#` nodes behind it, which may take no word. Returns the new count. */
function enter<T>(first: Node<T>, live: Node<T>[], count: number, round: number): number {
  for (let node: Node<T> | undefined = first; node && node.liveInRound !== round; node = node.hash) {
    node.liveInRound = round;
    live[count++] = node;
  }
  return count;
}

function spells(word: string, key: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== key.charCodeAt(start + i)) return false;
  return true;
}
