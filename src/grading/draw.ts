import { hash } from "node:crypto";
import type { Choice, Exercise, Grader } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";

// Everything here is part of the sheet format: a sheet written today must get the same questions for ever.

export interface Draw {
  student: string;
  /** The instructor's secret. Without one the sheet is for practice. */
  salt?: string;
  /** By default those of the grader's version of RabbitMQ. */
  rules?: Rules;
}

/** The word drawn for each placeholder, by its name. */
export type Words = ReadonlyMap<string, string>;

/** Gives a whole number below the one asked for. */
export type Dice = (sides: number) => number;

/** Spreadsheets drop leading zeros and people vary letter case, and neither makes another student. */
export function identityOf(student: string): string {
  const plain = /^[\w-]*$/.test(student) ? student : student.normalize("NFKC").trim();
  return plain.toLowerCase().replace(/^0+(?=.)/, "");
}

/** A stream of SHA-256 digests, so that no number of sheets tells anything about the salt. */
export function diceFor(grader: Grader, exercise: Exercise, { student, salt = "" }: Draw): Dice {
  const seed = `${salt}\n${grader.id}\n${identityOf(student)}\n${exercise.id}\n`;
  let bytes = "";
  let used = 0;
  let blocks = 0;
  return (sides) => {
    if (used === bytes.length) {
      bytes = hash("sha256", seed + blocks++, "binary");
      used = 0;
    }
    return ((bytes.charCodeAt(used++) << 8) | bytes.charCodeAt(used++)) % sides;
  };
}

/** No two placeholders get the same word, so every draw is the same exercise under other names. */
export function drawWords({ draw }: Exercise, dice: Dice): Words {
  const words = new Map<string, string>();
  const taken: string[] = [];
  for (const name in draw) {
    const list = draw[name] as string[];
    let word: string;
    do word = list[dice(list.length)] as string;
    while (taken.includes(word));
    taken.push(word);
    words.set(name, word);
  }
  return words;
}

export function shuffled<T>(items: readonly T[], dice: Dice): T[] {
  const left = [...items];
  return items.map(() => left.splice(dice(left.length), 1)[0] as T);
}

const LETTERS = [..."ABCDEFGHJKLMNPQRSTUVWXYZ"];

/** The letter of each option. They come from the whole alphabet, so that a neighbour's letters are of no use. */
export function drawLetters({ options }: Choice, dice: Dice): string[] {
  const left = [...LETTERS];
  return options.map(() => left.splice(dice(left.length), 1)[0] as string);
}
