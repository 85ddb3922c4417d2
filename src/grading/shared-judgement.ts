import type { Exercise } from "../course/grader.ts";
import { fixedWords, PLACEHOLDER } from "../course/grader-words.ts";
import type { Block } from "../sheet/block.ts";
import { type Line, lineOf } from "../sheet/lines.ts";
import { fill, fillText, type Words, wordFor } from "./draw.ts";
import { judge } from "./judge.ts";
import { remembered } from "./remembered.ts";
import { FILLERS } from "./requirements.ts";
import type { Context, Judgement } from "./result.ts";

// Routing cares whether two words are equal, never how they are spelt. So an answer with its drawn words turned back
// into placeholders can be judged against the exercise as written, once for all students who give it.

const MAX_REMEMBERED = 2000;
const MAX_ANSWER_LENGTH = 2000;
/** A private-use character stands for each placeholder while the words are being replaced. */
const FIRST_MARK = 0xe000;
const MARKS = /[\ue000-\ue0ff]/g;
/** Text in which spelling could matter: a placeholder or mark, an escape, or a name near the limit on length. */
const DELICATE = /[$\\\ue000-\ue0ff]|[^\n,]{120}/;
const KEYWORDS =
  "exchange source key type durable internal direct topic fanout headers true false x match all any with";

interface Template {
  /** The placeholders as they are written, without the `$`. */
  names: string[];
  /** The words that cannot be drawn, and so mean the same on every sheet. */
  vocabulary: Set<string>;
  /** A limit in bytes counts letters, and a drawn word may be one that keel itself uses. */
  spellingMatters: boolean;
  judgements: Map<string, Judgement | undefined>;
}

/** The same as `judge(fill(exercise, words), ...)`, and far quicker over a class. */
export function judgeDrawn(exercise: Exercise, words: Words, answer: Block, context: Context): Judgement {
  const template = remembered(exercise, context.discreet, context.rules, () => templateOf(exercise));
  const shared = template.spellingMatters ? undefined : sharedJudgement(exercise, template, words, answer, context);
  if (!shared) return judge(template.names.length > 0 ? fill(exercise, words) : exercise, answer, context);
  if (shared.status === "correct" || shared.status === "blank") return shared;
  const { feedback, counterexample } = shared;
  return {
    ...shared,
    feedback: { zh: fillText(feedback.zh, words), en: fillText(feedback.en, words) },
    counterexample: counterexample && fill(counterexample, words),
  };
}

function templateOf(exercise: Exercise): Template {
  const source = JSON.stringify(exercise, (_field, value) => (value?.zh === undefined ? value : ""));
  const used = Object.keys(exercise.draw).length > 0 ? [...source.matchAll(PLACEHOLDER)] : [];
  const names = [...new Set([...Object.keys(exercise.draw), ...used.map((match) => match[1] as string)])];
  const vocabulary = new Set([...fixedWords(exercise), ...KEYWORDS.split(" "), ...FILLERS]);
  const isDrawable = Object.values(exercise.draw).some((list) => list.some((word) => vocabulary.has(word)));
  return { names, vocabulary, spellingMatters: isDrawable || source.includes("length-bytes"), judgements: new Map() };
}

function sharedJudgement(
  exercise: Exercise,
  template: Template,
  words: Words,
  { head, body }: Block,
  context: Context,
): Judgement | undefined {
  const { names, judgements } = template;
  let text = head.value;
  for (const line of body) text += `\n${line.indent} ${line.text}`;
  if (text.length > MAX_ANSWER_LENGTH || DELICATE.test(text)) return undefined;
  for (const [index, name] of names.entries()) {
    text = text.replaceAll(wordFor(name, words) as string, String.fromCharCode(FIRST_MARK + index));
  }
  const known = judgements.get(text);
  if (known || judgements.has(text)) return known;
  if (judgements.size >= MAX_REMEMBERED) judgements.clear();
  judgements.set(text, judgeMarked(exercise, template, text, context));
  return judgements.get(text);
}

/** Nothing for an answer with words of its own, or one whose judgement names lines. */
function judgeMarked(
  exercise: Exercise,
  { names, vocabulary }: Template,
  text: string,
  context: Context,
): Judgement | undefined {
  const runs = names.length > 0 ? (text.match(/[\p{L}\ue000-\ue0ff]+/gu) ?? []) : [];
  if (!runs.every((run) => vocabulary.has(run) || /^[\ue000-\ue0ff]$/.test(run))) return undefined;
  const [value = "", ...rest] = text.replace(MARKS, (mark) => `$${names[mark.charCodeAt(0) - FIRST_MARK]}`).split("\n");
  if (value.startsWith("|") || value.startsWith(">")) return undefined;
  const head: Line = { number: 0, indent: 0, text: value, name: exercise.id, value };
  const body = rest.map((line, index) =>
    lineOf(index + 1, Number.parseInt(line, 10), line.slice(line.indexOf(" ") + 1)),
  );
  const judgement = judge(exercise, { head, body }, context);
  return judgement.status === "invalid" || judgement.notes?.length ? undefined : judgement;
}
