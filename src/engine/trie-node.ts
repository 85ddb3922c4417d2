export const NO_VALUES: readonly never[] = [];

/** Adds one character to a word's code. */
export function mix(code: number, character: number): number {
  return (Math.imul(code, 31) + character) & 0x3fffffff;
}

export function codeOf(word: string): number {
  let code = 0;
  for (let i = 0; i < word.length; i++) code = mix(code, word.charCodeAt(i));
  return code;
}

/** One word of a pattern. Its literal children lie in buckets by code, so that a key is matched without cutting it up. */
export class TrieNode<T> {
  liveInRound = 0;
  /** A `#` node stays live for every word that follows. */
  readonly loops: boolean;
  star: TrieNode<T> | undefined = undefined;
  hash: TrieNode<T> | undefined = undefined;
  /** Those of the patterns that end here. */
  values: readonly T[] = NO_VALUES;
  private buckets: (TrieNode<T> | undefined)[] | undefined = undefined;
  private nextInBucket: TrieNode<T> | undefined = undefined;
  private readonly word: string;
  private readonly code: number;
  private literals = 0;

  constructor(word: string, loops: boolean = false) {
    this.word = word;
    this.code = codeOf(word);
    this.loops = loops;
  }

  addValue(value: T): void {
    if (this.values === NO_VALUES) this.values = [value];
    else (this.values as T[]).push(value);
  }

  /** The child for the word that stands in `key` from `start` to `end`. */
  literal(key: string, start: number, end: number, code: number): TrieNode<T> | undefined {
    const { buckets } = this;
    let child = buckets?.[code & (buckets.length - 1)];
    while (child && !(child.code === code && child.spells(key, start, end))) child = child.nextInBucket;
    return child;
  }

  addLiteral(word: string): TrieNode<T> {
    const child = new TrieNode<T>(word);
    const unplaced = [child];
    let buckets = this.buckets ?? [];
    if (++this.literals * 2 > buckets.length) {
      for (let each of buckets) for (; each; each = each.nextInBucket) unplaced.push(each);
      buckets = this.buckets = new Array(4 * buckets.length || 4).fill(undefined);
    }
    for (const each of unplaced) {
      const at = each.code & (buckets.length - 1);
      each.nextInBucket = buckets[at];
      buckets[at] = each;
    }
    return child;
  }

  private spells(key: string, start: number, end: number): boolean {
    const { word } = this;
    if (word.length !== end - start) return false;
    for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== key.charCodeAt(start + i)) return false;
    return true;
  }
}
