import type { Exercise } from "../course/grader.ts";
import { PLACEHOLDER } from "../course/grader-words.ts";
import { MAX_NAME_BYTES } from "../engine/topology.ts";
import type { Block } from "../sheet/block.ts";
import { type Line, lineOf, OPENS_PROSE } from "../sheet/lines.ts";
import type { Words } from "./draw.ts";
import { fill, fillerOf, wordFor } from "./fill.ts";
import { judge } from "./judge.ts";
import { remembered } from "./remembered.ts";
import { FILLERS } from "./requirements.ts";
import type { Context, Judgement } from "./result.ts";

// Routing cares whether two words are equal, never how they are spelt. So an answer with its drawn words turned back
// into placeholders can be judged against the exercise as written, once for all students who give it.

const MAX_REMEMBERED = 2000;
const MAX_SHARED_LENGTH = 2000;
/** Words that mean something to the sheet's reader or to the engine. */
const KEYWORDS = new Set(
  `exchanges queues bindings exchange queue name source key type durable internal arguments direct topic fanout headers
  amq x all any with drop head reject publish dlx true false null none nothing empty`.split(/\s+/),
);
/** Where a drawn word could be part of an argument's name or meaning, or its length could count. */
const SPELLING_ARGUMENTS = /bytes|x-queue-|(?<![\w$])x-[\w-]*\$/;

interface Template {
  /** The placeholders as they are written. */
  placeholders: string[];
  names: string[];
  longestWord: number;
  /** A limit in bytes counts letters, and a drawn word may be one that keel itself uses. */
  spellingMatters: boolean;
  judgements: Map<string, Shared | undefined>;
}

type Shared = (words: Words) => Judgement;

/** The same as `judge(fill(exercise, words), ...)`, and far quicker over a class. */
export function judgeDrawn(exercise: Exercise, words: Words, answer: Block, context: Context): Judgement {
  const template = remembered(exercise, context.discreet, context.rules, () => templateOf(exercise));
  const { judgements } = template;
  const text = template.spellingMatters ? undefined : withPlaceholders(answer, template, words);
  let shared = text === undefined ? undefined : judgements.get(text);
  if (text !== undefined && !shared && !judgements.has(text)) {
    if (judgements.size >= MAX_REMEMBERED) judgements.clear();
    shared = isPlain(text, exercise, template) ? judgeForAll(exercise, text, context) : undefined;
    judgements.set(text, shared);
  }
  return shared?.(words) ?? judge(fill(exercise, words), answer, context);
}

function templateOf(exercise: Exercise): Template {
  const source = JSON.stringify(exercise);
  const drawable = Object.values(exercise.draw).flat();
  const used = drawable.length > 0 ? [...source.matchAll(PLACEHOLDER)].map((match) => match[1] as string) : [];
  const names = [...new Set([...Object.keys(exercise.draw), ...used])];
  const placeholders = names.map((name) => `$${name}`);
  return {
    placeholders,
    names,
    longestWord: [...drawable, ...placeholders].reduce((most, word) => Math.max(most, word.length), 0),
    spellingMatters:
      source.includes("length-bytes") || drawable.some((word) => KEYWORDS.has(word) || FILLERS.includes(word)),
    judgements: new Map(),
  };
}

/** The answer's lines, each behind its indentation. Nothing if it is long, could itself spell a placeholder, or has
 * capitals that may be a drawn word in the wrong case. */
function withPlaceholders({ head, body }: Block, { names, placeholders }: Template, words: Words): string | undefined {
  let text = head.value;
  for (const line of body) text += `\n${line.indent} ${line.text}`;
  if (text.length > MAX_SHARED_LENGTH || text.includes("$") || text.includes("\\")) return undefined;
  const drawn = names.map((name) => wordFor(name, words) as string);
  let changed = "";
  let copied = 0;
  for (let start = 0, end = 0; drawn.length > 0 && start < text.length; start = ++end) {
    while (end < text.length && isLetter(text.charCodeAt(end))) end++;
    for (let i = 0; i < drawn.length && end > start; i++) {
      const word = drawn[i] as string;
      if (word.length !== end - start || !text.startsWith(word, start)) continue;
      changed += text.slice(copied, start) + placeholders[i];
      copied = end;
    }
  }
  changed += text.slice(copied);
  return /(?<!\$)[A-Z]/.test(changed) && drawn.length > 0 ? undefined : changed;
}

function isLetter(code: number): boolean {
  // Setting this bit makes a capital small.
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** It has no look-alike characters, and no name in it comes near the limit on length, whatever is drawn. */
function isPlain(text: string, { kind }: Exercise, { names, longestWord }: Template): boolean {
  if (names.length === 0) return true;
  if (/[^\n -~，、：“”‘’【】（）]/.test(text)) return false;
  const fits = (line: string): boolean =>
    Buffer.byteLength(line) + line.split("$").length * longestWord <= MAX_NAME_BYTES;
  return kind === "predict" || (!SPELLING_ARGUMENTS.test(text) && text.split("\n").every(fits));
}

/** Nothing for a judgement that names lines, since those differ from sheet to sheet. */
function judgeForAll(exercise: Exercise, text: string, context: Context): Shared | undefined {
  const [value = "", ...rest] = text.split("\n");
  if (OPENS_PROSE.test(value) || rest.some((line) => /:\s*[|>]/.test(line))) return undefined;
  const head: Line = { number: 0, indent: 0, text: value, name: exercise.id, value };
  const body = rest.map((line, index) =>
    lineOf(index + 1, Number.parseInt(line, 10), line.slice(line.indexOf(" ") + 1)),
  );
  const judgement = judge(exercise, { head, body }, context);
  const { status, notes = [], feedback, counterexample } = judgement;
  if (status === "invalid" || notes.length > 0) return undefined;
  if (status === "correct" || status === "blank") return () => judgement;
  const [zh, en, example] = [
    fillerOf(feedback.zh),
    fillerOf(feedback.en),
    fillerOf(JSON.stringify(counterexample) ?? ""),
  ];
  return (words) => ({
    ...judgement,
    feedback: { zh: zh(words), en: en(words) },
    counterexample: counterexample && JSON.parse(example(words)),
  });
}
