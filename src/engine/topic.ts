/** The empty key has no words; any other splits at every dot and keeps its empty words. */
export function wordsOf(key: string): string[] {
  return key === "" ? [] : key.split(".");
}

export function isWildcard(word: string): boolean {
  return word === "*" || word === "#";
}

export function countHashWords(pattern: string): number {
  return wordsOf(pattern).filter((word) => word === "#").length;
}
