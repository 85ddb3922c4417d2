import { readText } from "../files/read.ts";
import { InputError } from "../messages/errors.ts";
import { nearest } from "../messages/nearest.ts";
import { resultText } from "../messages/results.ts";
import { verifyText } from "../messages/verify.ts";
import type { Check } from "./check.ts";
import type { Printed } from "./labs.ts";
import { sideBySide } from "./mismatch.ts";
import { type Statement, statementsIn } from "./statements.ts";

export const MAX_CHAPTER_BYTES = 2 ** 20;

/** The results that a course's text prints, without the prose and code around them. */
export interface Chapter {
  file: string;
  statements: Statement[];
}

const { received, holds, noQueue, gone } = resultText;
const BEFORE_A_LIST = [received, holds, noQueue, gone].flatMap(({ zh, en }) => [zh, en]).join("|");

/** Results are known by their shape, so that one with a wrong name or key is still found, and fails. */
const SHAPES = [
  new RegExp(`^[^。\`]*(?:${BEFORE_A_LIST}) ?\\[(?:\\(|\\]$)`),
  /^[^=:。`]+ \[\('.*\)\]$/,
  /^(?:\w+ |绑定\[.*\] 的)?(?:队列|消费者) \S+ (?:收到|最后剩下)(?:$| ?\[)/,
  /^(?:用例|case)\[.*\] ?headers=/,
  /^(?:第 \d+ 步|step \d+) .*(?:\(['"].*\) |\d{3} [A-Z_]+$|(?:消费者|consumers) \d+$|(?:阻塞：|blocked: )'|阻塞解除$|unblocked$)/,
];

export function readChapter(file: string): Chapter {
  const all = statementsIn(readText(file, MAX_CHAPTER_BYTES).split(/\r\n?|\n/));
  const statements = all.filter(({ text }) => SHAPES.some((shape) => shape.test(text)));
  if (statements.length === 0) throw new InputError(verifyText.noResults, { file });
  return { file, statements };
}

/** Each result in the chapter must be one that the labs print. The chapter need not print them all. */
export function checkChapter({ file, statements }: Chapter, printed: readonly Printed[]): Check[] {
  const known = new Map(
    printed.flatMap(({ by, inEachLanguage }) => inEachLanguage.flat().map((each) => [each.text, { ...each, by }])),
  );
  return statements.map((statement): Check => {
    const name = `line ${statement.line}`;
    if (known.has(statement.text)) return { name, outcome: "passed", findings: [] };
    const closest = known.get(closestTo(statement.text, [...known.keys()]) ?? "");
    const sides = closest && sideBySide([verifyText.chapter, closest.by], [statement], [closest]);
    return { name, outcome: "failure", findings: [{ what: verifyText.chapterDiffers(file, statement.line), sides }] };
  });
}

/** A result about the same queue is closer than any that only looks alike. */
function closestTo(text: string, known: string[]): string | undefined {
  const heading = (statement: string): string => statement.replace(/ (?:\[[(\]]|headers=).*/, "");
  const sameHeading = known.filter((each) => heading(each) === heading(text));
  return nearest(text, sameHeading.length > 0 ? sameHeading : known);
}
