import { closest, distance } from "fastest-levenshtein";
import { quote, type Text } from "./text.ts";

export function nearest(name: string, names: readonly string[]): string | undefined {
  return names.length === 0 ? undefined : closest(name, names);
}

/** The next step after a misspelt name: the name that was probably meant, or else all of them. */
export function suggest(name: string, names: readonly string[]): Text {
  const guess = nearest(name.toLowerCase(), names);
  if (guess !== undefined && distance(name.toLowerCase(), guess.toLowerCase()) <= Math.max(2, name.length / 3)) {
    return { zh: `是不是想写 ${quote(guess)}？`, en: `Did you mean ${quote(guess)}?` };
  }
  const list = names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : "");
  return { zh: `可用的有：${list || "（无）"}`, en: `Choose from: ${list || "(none)"}` };
}
