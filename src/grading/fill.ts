import type { Exercise } from "../course/grader.ts";
import { PLACEHOLDER } from "../course/grader-words.ts";
import type { Words } from "./draw.ts";

/** Gives a text with the drawn words in place. */
export type Filler = (words: Words) => string;

export function wordFor(name: string, words: Words): string | undefined {
  const small = words.get(name);
  if (small !== undefined) return small;
  const word = words.get(name.toLowerCase());
  return word && word.charAt(0).toUpperCase() + word.slice(1);
}

export function fillerOf(text: string): Filler {
  const parts = text.split(PLACEHOLDER);
  return (words) => {
    let filled = parts[0] as string;
    for (let i = 1; i < parts.length; i += 2) {
      filled += (wordFor(parts[i] as string, words) ?? `$${parts[i]}`) + parts[i + 1];
    }
    return filled;
  };
}

type Copier = (words: Words) => unknown;

/** Gives plain JSON with the drawn words in place. There is none for a part without placeholders, which copies share. */
function copierOf(value: unknown): Copier | undefined {
  if (typeof value === "string") return value.search(PLACEHOLDER) < 0 ? undefined : fillerOf(value);
  if (typeof value !== "object" || value === null) return undefined;
  const entries = Object.entries(value).map(([name, item]) => ({ name, item, copy: copierOf(item) }));
  if (entries.some(({ name }) => copierOf(name))) {
    const fillers = entries.map((entry) => ({ ...entry, rename: fillerOf(entry.name) }));
    return (words) =>
      Object.fromEntries(fillers.map(({ rename, item, copy }) => [rename(words), copy?.(words) ?? item]));
  }
  const drawn = entries.filter(({ copy }) => copy);
  if (drawn.length === 0) return undefined;
  if (Array.isArray(value)) return (words) => entries.map(({ item, copy }) => copy?.(words) ?? item);
  return (words) => {
    const filled: Record<string, unknown> = { ...value };
    for (const { name, copy } of drawn) filled[name] = copy?.(words);
    return filled;
  };
}

const copiers = new WeakMap<Exercise, Copier | undefined>();

/** A copy of an exercise with the drawn words in place, and nothing left to draw. */
export function fill<T extends Exercise>(template: T, words: Words): T {
  if (words.size === 0) return template;
  if (!copiers.has(template)) copiers.set(template, copierOf(template));
  return { ...((copiers.get(template)?.(words) ?? template) as T), draw: {} };
}
