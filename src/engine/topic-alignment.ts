import { wordsOf } from "./topic.ts";

/** One pattern word above the key words that it stands for. */
export interface Column {
  /** Absent above a key word that the pattern has no place for. */
  pattern?: string;
  words: string[];
  verdict: "equal" | "star" | "hash" | "different" | "missing" | "extra";
}

export interface Alignment {
  matches: boolean;
  columns: Column[];
  /** The columns that keep the pattern from matching: as few as there can be. */
  faults: Column[];
}

interface Move {
  verdict: Column["verdict"];
  patternStep: number;
  keyStep: number;
  cost: number;
}

const FAULTS: ReadonlySet<string> = new Set(["different", "missing", "extra"]);
/** Outweighs any number of equal words, which only decide among readings with equally few faults. */
const FAULT_COST = 2 ** 12;

function move(verdict: Move["verdict"], patternStep: number, keyStep: number): Move {
  return { verdict, patternStep, keyStep, cost: FAULTS.has(verdict) ? FAULT_COST : -Number(verdict === "equal") };
}

const [MISSING, EXTRA, HASH_ENDS] = [move("missing", 1, 0), move("extra", 0, 1), move("hash", 1, 0)];

/** The ways on from one pattern word and one key word, the most natural reading first. */
const WAYS = {
  none: [],
  missing: [MISSING],
  extra: [EXTRA],
  hashEnds: [HASH_ENDS],
  hash: [HASH_ENDS, move("hash", 0, 1)],
  star: [move("star", 1, 1), MISSING, EXTRA],
  equal: [move("equal", 1, 1), MISSING, EXTRA],
  different: [move("different", 1, 1), MISSING, EXTRA],
};

/** Why a topic pattern matches or misses a key: their words lined up with the fewest faults. */
export function alignTopic(pattern: string, key: string): Alignment {
  const patternWords = wordsOf(pattern);
  const keyWords = wordsOf(key);
  const width = keyWords.length + 1;
  const costFrom = new Int32Array((patternWords.length + 1) * width);
  const cost = (p: number, k: number, move: Move): number =>
    move.cost + (costFrom[(p + move.patternStep) * width + k + move.keyStep] ?? 0);
  const best = (p: number, k: number): Move | undefined => {
    let found: Move | undefined;
    for (const move of moves(patternWords[p], keyWords[k])) {
      if (!found || cost(p, k, move) < cost(p, k, found)) found = move;
    }
    return found;
  };

  for (let p = patternWords.length; p >= 0; p--) {
    for (let k = keyWords.length; k >= 0; k--) {
      const move = best(p, k);
      costFrom[p * width + k] = move ? cost(p, k, move) : 0;
    }
  }

  const columns: Column[] = [];
  let words: string[] = [];
  for (let p = 0, k = 0, move = best(0, 0); move; move = best(p, k)) {
    words.push(...keyWords.slice(k, k + move.keyStep));
    const hashGoesOn = move.verdict === "hash" && move.patternStep === 0;
    if (!hashGoesOn) {
      const { verdict } = move;
      columns.push(move.patternStep ? { pattern: patternWords[p], words, verdict } : { words, verdict });
      words = [];
    }
    p += move.patternStep;
    k += move.keyStep;
  }
  const faults = columns.filter(({ verdict }) => FAULTS.has(verdict));
  return { matches: faults.length === 0, columns, faults };
}

function moves(patternWord: string | undefined, keyWord: string | undefined): Move[] {
  if (patternWord === undefined) return keyWord === undefined ? WAYS.none : WAYS.extra;
  if (keyWord === undefined) return patternWord === "#" ? WAYS.hashEnds : WAYS.missing;
  if (patternWord === "#") return WAYS.hash;
  if (patternWord === "*") return WAYS.star;
  return patternWord === keyWord ? WAYS.equal : WAYS.different;
}
