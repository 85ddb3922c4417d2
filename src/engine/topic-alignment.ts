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
  patternStep: 0 | 1;
  keyStep: 0 | 1;
}

const FAULTS: ReadonlySet<string> = new Set(["different", "missing", "extra"]);

/** Why a topic pattern matches or misses a key: their words lined up with the fewest faults. */
export function alignTopic(pattern: string, key: string): Alignment {
  const patternWords = wordsOf(pattern);
  const keyWords = wordsOf(key);
  const width = keyWords.length + 1;
  const costFrom = new Int32Array((patternWords.length + 1) * width);
  // Among readings with equally few faults, the one that pairs the most equal words wins.
  const cost = (p: number, k: number, { verdict, patternStep, keyStep }: Move): number =>
    (FAULTS.has(verdict) ? width : -Number(verdict === "equal")) +
    (costFrom[(p + patternStep) * width + k + keyStep] ?? 0);
  const best = (p: number, k: number): Move | undefined => {
    const [first, ...others] = moves(patternWords[p], keyWords[k]);
    return first && others.reduce((a, b) => (cost(p, k, b) < cost(p, k, a) ? b : a), first);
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
      columns.push({ ...(move.patternStep ? { pattern: patternWords[p] } : {}), words, verdict: move.verdict });
      words = [];
    }
    p += move.patternStep;
    k += move.keyStep;
  }
  const faults = columns.filter(({ verdict }) => FAULTS.has(verdict));
  return { matches: faults.length === 0, columns, faults };
}

/** The ways on from one pattern word and one key word, the most natural reading first. */
function moves(patternWord: string | undefined, keyWord: string | undefined): Move[] {
  const found: Move[] = [];
  if (patternWord === "#") {
    found.push({ verdict: "hash", patternStep: 1, keyStep: 0 });
    if (keyWord !== undefined) found.push({ verdict: "hash", patternStep: 0, keyStep: 1 });
    return found;
  }
  if (patternWord !== undefined && keyWord !== undefined) {
    const verdict = patternWord === "*" ? "star" : patternWord === keyWord ? "equal" : "different";
    found.push({ verdict, patternStep: 1, keyStep: 1 });
  }
  if (patternWord !== undefined) found.push({ verdict: "missing", patternStep: 1, keyStep: 0 });
  if (keyWord !== undefined) found.push({ verdict: "extra", patternStep: 0, keyStep: 1 });
  return found;
}
