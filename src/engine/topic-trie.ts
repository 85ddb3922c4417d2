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

  constructor(word: string) {
    this.word = word;
    this.loops = word === "#";
  }
}

function mix(hash: number, code: number): number {
  return (Math.imul(hash, 31) + code) & 0x3fffffff;
}

/** Topic patterns. All live nodes advance together, so a match costs at most words × nodes. */
export class TopicTrie<T> {
  private readonly root = new Node<T>("");
  private live: Node<T>[] = [];
  private next: Node<T>[] = [];
  private round = 0;

  add(pattern: string, value: T): void {
    let node = this.root;
    for (const word of wordsOf(pattern)) {
      if (word === "*") node = node.star ??= new Node(word);
      else if (word === "#") node = node.hash ??= new Node(word);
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
      const round = ++this.round;
      let nextCount = 0;
      for (let i = 0; i < count; i++) {
        const node = live[i] as Node<T>;
        if (node.loops) nextCount = enter(node, next, nextCount, round);
        if (node.star) nextCount = enter(node.star, next, nextCount, round);
        let child = node.literals?.get(hash);
        while (child && !spells(child.word, key, start, end)) child = child.sameHash;
        if (child) nextCount = enter(child, next, nextCount, round);
      }
      const spent = live;
      live = next;
      next = spent;
      count = nextCount;
      start = end + 1;
    }
    const found: T[] = [];
    for (let i = 0; i < count; i++) for (const value of (live[i] as Node<T>).values) found.push(value);
    return found;
  }

  private literalChild(parent: Node<T>, word: string): Node<T> {
    let hash = 0;
    for (let i = 0; i < word.length; i++) hash = mix(hash, word.charCodeAt(i));
    parent.literals ??= new Map();
    const first = parent.literals.get(hash);
    for (let child = first; child; child = child.sameHash) if (child.word === word) return child;
    const child = new Node<T>(word);
    child.sameHash = first;
    parent.literals.set(hash, child);
    return child;
  }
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
