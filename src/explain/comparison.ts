import { judgeBinding, type Verdict } from "../engine/binding-verdict.ts";
import type { Rules } from "../engine/rules.ts";
import { countHashWords, wordsOf } from "../engine/topic.ts";
import { alignTopic } from "../engine/topic-alignment.ts";
import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem, matchText } from "../messages/explain.ts";
import type { Text } from "../messages/text.ts";

/** One binding key against one routing key. */
export interface Comparison {
  type: "topic" | "direct";
  pattern: string;
  key: string;
  verdict: Verdict;
  notes: Text[];
}

export function compare(type: Comparison["type"], pattern: string, key: string, rules: Rules): Comparison {
  for (const each of [pattern, key]) checkKeyLength(each);
  const verdict = judgeBinding(type, { key: pattern, arguments: {} }, { key, headers: {} });
  const notes: Text[] = [];
  if (type === "topic") {
    const wider = verdict.matches ? undefined : withOneHashMore(pattern, key);
    if (key === "") notes.push(matchText.emptyKey);
    if (wider && countHashWords(wider) <= rules.maxHashWords) notes.push(matchText.withHash(wider));
    if (countHashWords(pattern) > rules.maxHashWords)
      notes.push(matchText.unbindable(rules.version, rules.maxHashWords));
  }
  return { type, pattern, key, verdict, notes };
}

export function checkKeyLength(key: string): void {
  if (Buffer.byteLength(key) > MAX_NAME_BYTES) throw new InputError(explainProblem.tooLong(MAX_NAME_BYTES));
}

/** The commonest mistake is a `*` where a `#` was meant. */
function withOneHashMore(pattern: string, key: string): string | undefined {
  const words = wordsOf(pattern);
  return words
    .flatMap((word, index) => (word === "*" ? [words.with(index, "#").join(".")] : []))
    .find((wider) => alignTopic(wider, key).matches);
}
