import { wordsOf } from "../engine/topic.ts";
import type { TopicTrie, TrieNode } from "../engine/topic-trie.ts";
import type { Budget } from "./budget.ts";
import type { KeyTest } from "./message-set.ts";

/** Stands for any word that no pattern mentions. It is the one text that cannot be a word. */
export const FREE_WORD = ".";

const STAR = Symbol("*");
const HASH = Symbol("#");
type Token = string | typeof STAR | typeof HASH;

/** Where each required pattern stands after one more word. */
interface Move {
  word: string;
  positions: number[];
}

interface State {
  words: string[];
  positions: number[];
  /** The live nodes of each forbidden trie. */
  live: TrieNode<KeyTest>[][];
}

/**
 * The words of a shortest key that matches every pattern in `all` and none in the `none` tries.
 * A free word matches no more forbidden patterns than any other, so only the words that `all` demands are tried.
 */
export function shortestKey(all: KeyTest[], none: TopicTrie<KeyTest>[], budget: Budget): string[] | undefined {
  const patterns = all.length > 0 ? all.map(tokensOf) : [[HASH] satisfies Token[]];
  const states: State[] = [{ words: [], positions: patterns.map(() => 0), live: none.map((trie) => trie.start()) }];
  const seen = new Set<string>();
  const nodeIds = new Map<TrieNode<KeyTest>, number>();
  const idOf = (node: TrieNode<KeyTest>): number => nodeIds.get(node) ?? nodeIds.set(node, nodeIds.size).size - 1;

  for (const { words, positions, live } of states) {
    const nodes = live.flat();
    budget.spend(1 + (nodes.length >> 4));
    // What a forbidden pattern ending in # has matched, it matches whatever follows.
    if (nodes.some(({ loops, values }) => loops && values.length > 0)) continue;
    // No key is one empty word. So the start, where that word cannot come last, equals no later state.
    if (words.length !== 1 || words[0] !== "") {
      const identity = `${positions}|${nodes.map(idOf).sort()}`;
      if (seen.has(identity)) continue;
      if (words.length > 0) seen.add(identity);
      const complete = patterns.every((tokens, i) => tokens.slice(positions[i]).every((token) => token === HASH));
      if (complete && nodes.every(({ values }) => values.length === 0)) return words;
    }
    for (const move of movesFrom(patterns, positions, budget)) {
      const next = none.map((trie, i) => trie.step(live[i] ?? [], move.word));
      states.push({ words: [...words, move.word], positions: move.positions, live: next });
    }
  }
  return undefined;
}

function tokensOf({ pattern, wildcards }: KeyTest): Token[] {
  return wordsOf(pattern).map((word) => (wildcards && word === "*" ? STAR : wildcards && word === "#" ? HASH : word));
}

/** Every way for all the patterns to take the same next word. */
function movesFrom(patterns: Token[][], positions: number[], budget: Budget): Move[] {
  let moves: Move[] = [{ word: FREE_WORD, positions: [] }];
  for (const [i, tokens] of patterns.entries()) {
    const extended: Move[] = [];
    for (let at = positions[i] ?? 0; at < tokens.length; at++) {
      const token = tokens[at];
      for (const move of moves) {
        const word = typeof token === "string" ? token : move.word;
        if (move.word !== FREE_WORD && move.word !== word) continue;
        extended.push({ word, positions: [...move.positions, token === HASH ? at : at + 1] });
      }
      if (token !== HASH) break;
    }
    budget.spend(extended.length >> 2);
    moves = extended;
  }
  return moves;
}
