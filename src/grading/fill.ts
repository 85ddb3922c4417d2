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

const fillers = new WeakMap<Exercise, Filler>();

/** A copy of an exercise with the drawn words in place, and nothing left to draw. */
export function fill<T extends Exercise>(template: T, words: Words): T {
  if (words.size === 0) return template;
  const filler = fillers.get(template) ?? fillerOf(JSON.stringify({ ...template, draw: {} }));
  fillers.set(template, filler);
  return JSON.parse(filler(words));
}
