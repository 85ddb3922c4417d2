import type { HeaderCheck, Verdict } from "../engine/binding-verdict.ts";
import type { Column } from "../engine/topic-alignment.ts";
import type { Value } from "../engine/values.ts";
import { repr } from "./python.ts";
import { inBoth, quote, type Text } from "./text.ts";
import { directTrap, lookAlike, topicTrap, typeTrap } from "./traps.ts";

type Of<Type> = Extract<Verdict, { type: Type }>;

/** Why a binding matched or missed, in one sentence with no full stop, so that it fits inside another. */
export function describeVerdict(verdict: Verdict): Text {
  switch (verdict.type) {
    case "fanout":
      return { zh: "fanout 不看 routing key，一律投递", en: "a fanout ignores the key and delivers everything" };
    case "direct":
      return describeDirect(verdict);
    case "topic":
      return verdict.matches ? describeTopicMatch(verdict) : describeTopicMiss(verdict);
    case "headers":
      return withNote(describeHeaders(verdict), skippedNote(verdict.skipped));
  }
}

/** A header value, spelled so that 1, 1.0 and "1" look different. */
export function spellValue(value: Value): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(spellValue).join(", ")}]`;
  if (value["!"] === "double") return repr(value);
  const entries = Object.entries(value).map(([name, item]) => `${name}: ${spellValue(item)}`);
  return `{${entries.join(", ")}}`;
}

function withNote(sentence: Text, note: Text | undefined): Text {
  return note ? { zh: `${sentence.zh}（${note.zh}）`, en: `${sentence.en} (${note.en})` } : sentence;
}

function describeDirect({ matches, bindingKey, key }: Of<"direct">): Text {
  const [bound, sent] = [quote(bindingKey), quote(key)];
  if (matches) return { zh: `key 正好等于 ${bound}`, en: `the key is exactly ${bound}` };
  return withNote({ zh: `${sent} 不等于 ${bound}`, en: `${sent} is not ${bound}` }, directTrap(bindingKey, key));
}

function describeTopicMatch({ alignment }: Of<"topic">): Text {
  const taken = alignment.columns.filter(({ verdict }) => verdict !== "equal").map(describeWildcard);
  if (taken.length === 0) return { zh: "每一段都相等", en: "every word is equal" };
  return inBoth((lang) => taken.map((part) => part[lang]).join(lang === "zh" ? "，" : ", "));
}

function describeWildcard({ pattern = "", words }: Column): Text {
  const [wildcard, taken] = [quote(pattern), quote(words.join("."))];
  if (words.length === 0) return { zh: `${wildcard} 匹配零段`, en: `${wildcard} takes no words` };
  return { zh: `${wildcard} 匹配 ${taken}`, en: `${wildcard} takes ${taken}` };
}

function describeTopicMiss({ bindingKey, key, alignment }: Of<"topic">): Text {
  const { columns, faults } = alignment;
  const trap = topicTrap(bindingKey, key, faults);
  const { pattern = "", words, verdict } = faults[0] as Column;
  const [wanted, found] = [quote(pattern), quote(words.join("."))];
  const place = columns.slice(0, columns.indexOf(faults[0] as Column)).flatMap(({ words }) => words).length + 1;
  const oneWord = { zh: "`*` 恰好匹配一段", en: "`*` takes exactly one word" };
  if (verdict === "different") {
    return withNote(
      { zh: `第 ${place} 段是 ${found}，不是 ${wanted}`, en: `word ${place} is ${found}, not ${wanted}` },
      trap,
    );
  }
  if (verdict === "missing") {
    const sentence = { zh: `key 里没有与 ${wanted} 对应的一段`, en: `the key has no word for ${wanted}` };
    return withNote(sentence, trap ?? (pattern === "*" ? oneWord : undefined));
  }
  const afterStar = columns[columns.indexOf(faults[0] as Column) - 1]?.verdict === "star";
  const sentence = { zh: `多出了第 ${place} 段 ${found}`, en: `word ${place}, ${found}, is one too many` };
  return withNote(sentence, trap ?? (afterStar ? oneWord : undefined));
}

function describeHeaders({ needs, checks, matches }: Of<"headers">): Text {
  const mode = `x-match=${needs}`;
  if (checks.length === 0) {
    return matches
      ? { zh: `没有要比较的消息头，${mode} 一律命中`, en: `with no header to compare, ${mode} takes everything` }
      : { zh: `没有要比较的消息头，${mode} 永不命中`, en: `with no header to compare, ${mode} takes nothing` };
  }
  if (matches) {
    const met = checks.filter(({ verdict }) => verdict === "met").map(({ name }) => quote(name));
    return needs === "all"
      ? { zh: `${met.join("、")} 都符合 ${mode} 的要求`, en: `${mode} is met by ${met.join(", ")}` }
      : { zh: `${met[0]} 符合，${mode} 有一条就够`, en: `${met[0]} fits, and ${mode} needs only one` };
  }
  const unmet = checks.filter(({ verdict }) => verdict !== "met");
  const fault = describeHeaderFault(unmet.find(valueTrap) ?? (unmet[0] as HeaderCheck));
  if (checks.length === 1) return fault;
  return needs === "all"
    ? { zh: `${fault.zh}，而 ${mode} 要求全部符合`, en: `${fault.en}, and ${mode} needs every header` }
    : { zh: `${fault.zh}，其余的也不符合`, en: `${fault.en}, and no other header fits` };
}

function describeHeaderFault(check: HeaderCheck): Text {
  const name = quote(check.name);
  if (check.found === undefined) return { zh: `缺少消息头 ${name}`, en: `header ${name} is missing` };
  const [found, wanted] = [spellValue(check.found), spellValue(check.wanted)];
  const sentence = {
    zh: `消息头 ${name} 是 ${found}，不是 ${wanted}`,
    en: `header ${name} is ${found}, not ${wanted}`,
  };
  return withNote(sentence, valueTrap(check));
}

function valueTrap({ wanted, found }: HeaderCheck): Text | undefined {
  if (found === undefined) return undefined;
  if (typeof wanted === "string" && typeof found === "string") return lookAlike(wanted, found);
  return typeTrap(spellValue(wanted), spellValue(found));
}

function skippedNote(skipped: string[]): Text | undefined {
  if (skipped.length === 0) return undefined;
  const names = skipped.map(quote).join(", ");
  return { zh: `${names} 以 x- 开头，不参与比较`, en: `x- arguments are skipped: ${names}` };
}
