import type { Column } from "../engine/topic-alignment.ts";
import { quote, type Text } from "./text.ts";

const WIDE_DOT = /[。．｡]/g;
const WILDCARD_WORD = /(^|\.)[*#](\.|$)/;

/** Ways in which two strings read alike to a person and differ to RabbitMQ. */
const LOOK_ALIKES: { fold: (text: string) => string; note: Text }[] = [
  { fold: (text) => text.toLowerCase(), note: { zh: "区分大小写", en: "letter case counts" } },
  { fold: (text) => text.replace(/\s/g, ""), note: { zh: "空格也算一个字符", en: "a space counts" } },
  {
    fold: (text) => text.replace(/\p{Cf}/gu, ""),
    note: { zh: "夹着看不见的字符", en: "an invisible character differs" },
  },
  {
    fold: (text) => text.replace(WIDE_DOT, "."),
    note: { zh: "全角句号不是 `.`", en: "a full-width dot is not `.`" },
  },
  {
    fold: (text) => text.normalize("NFKC"),
    note: { zh: "字形相近，但不是同一个字符", en: "the characters only look alike" },
  },
];

export function lookAlike(a: string, b: string): Text | undefined {
  return LOOK_ALIKES.find(({ fold }) => fold(a) === fold(b))?.note;
}

export function directTrap(bindingKey: string, key: string): Text | undefined {
  const noWildcards = { zh: "direct 没有通配符", en: "a direct exchange has no wildcards" };
  return lookAlike(bindingKey, key) ?? (/[*#]/.test(bindingKey) ? noWildcards : undefined);
}

export function topicTrap(bindingKey: string, key: string, faults: Column[]): Text | undefined {
  const patterns = faults.map(({ pattern = "" }) => pattern);
  const found = faults.flatMap(({ words }) => words);
  const literal = patterns.find((word) => word.length > 1 && /[*#]/.test(word));
  if ([...patterns, ...found].some((word) => word.match(WIDE_DOT))) {
    return { zh: "全角句号不分段，只有 `.` 才分段", en: "a full-width dot does not split words, only `.` does" };
  }
  if (patterns.some((word) => /[＊＃]/.test(word))) {
    return { zh: "全角的 `＊`、`＃` 不是通配符", en: "a full-width `＊` or `＃` is no wildcard" };
  }
  if (literal !== undefined) {
    const word = quote(literal);
    return {
      zh: `通配符必须独占一段，${word} 只是普通文字`,
      en: `a wildcard must be a whole word, so ${word} is plain text`,
    };
  }
  const { pattern, words, verdict } = faults[0] as Column;
  const alike = verdict === "different" ? lookAlike(pattern ?? "", words[0] ?? "") : lookAlike(bindingKey, key);
  if (alike) return alike;
  if (found.some((word) => WILDCARD_WORD.test(word))) {
    return { zh: "通配符只在 binding key 里有效", en: "wildcards work only in a binding key" };
  }
  if (pattern === "" || words[0] === "")
    return { zh: "多写的 `.` 会分出一个空段", en: "a stray dot makes an empty word" };
  return undefined;
}

/** For header values, as spelled, that differ in their type alone: 1, 1.0 and "1". */
export function typeTrap(a: string, b: string): Text | undefined {
  const bare = (spelling: string): string => spelling.replace(/^"|"$/g, "").replace(/\.0$/, "").toLowerCase();
  return bare(a) === bare(b) ? { zh: "类型不同就不相等", en: "values of different types are never equal" } : undefined;
}
