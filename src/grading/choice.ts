import type { Choice } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import { gradingText } from "../messages/grading.ts";
import { choiceText } from "../messages/grading-reasons.ts";
import { AnswerError, isBlank, itemsOf, type Node, spell } from "../sheet/node.ts";
import { type Belief, bearsOn } from "./belief.ts";
import { credit } from "./credit.ts";
import { diagnose, runUnder, TRUTH, unlessHalted } from "./misconceptions.ts";
import { remembered } from "./remembered.ts";
import type { Context, Judgement } from "./result.ts";
import { rowsOf, sameEntries } from "./rows.ts";

/** Which options hold for someone with a belief. `id` names its misconception. */
export function truthsUnder(belief: Belief, id: string | undefined, exercise: Choice, rules: Rules): boolean[] {
  return remembered(exercise, belief, rules, () =>
    exercise.options.map(({ correct, mistake, when }, index) => {
      if (!when) return id !== undefined && mistake === id ? !correct : Boolean(correct);
      const steps = [...exercise.steps, ...when.steps];
      if (belief !== TRUTH && !bearsOn(belief, steps))
        return truthsUnder(TRUTH, undefined, exercise, rules)[index] === true;
      const holds = (): boolean =>
        rowsOf(when, runUnder(belief, steps, rules)).every((row) => sameEntries(row, when.is));
      return belief === TRUTH ? holds() : (unlessHalted(holds) ?? false);
    }),
  );
}

/** `letters` has the letter of each option. Drawn words change no option's truth, so the exercise needs none. */
export function judgeChoice(exercise: Choice, letters: string[], node: Node, { rules, discreet }: Context): Judgement {
  if (isBlank(node)) return { status: "blank", feedback: gradingText.blank };
  const typed = readLetters(node, letters);
  const chosen = letters.map((letter) => typed.includes(letter));
  const truths = truthsUnder(TRUTH, undefined, exercise, rules);
  const those = (isChosen: boolean, isTrue: boolean): string[] =>
    letters.filter((_letter, index) => chosen[index] === isChosen && truths[index] === isTrue).sort();
  const [right, missing, wrong] = [those(true, true), those(false, true), those(true, false)];
  const ofRight = right.length + missing.length;
  const tally = { right: right.length, ofRight, wrong: wrong.length, ofWrong: letters.length - ofRight };
  if (missing.length + wrong.length === 0) return credit(exercise.points, tally, []);
  const diagnosis = remembered(exercise, chosen.join(), rules, () =>
    diagnose((belief, id) => truthsUnder(belief, id, exercise, rules).every((truth, index) => truth === chosen[index])),
  );
  const reasons = [
    ...(wrong.length > 0 ? [choiceText.wrong(wrong)] : []),
    ...(missing.length > 0 ? [discreet ? choiceText.lacks(missing.length) : choiceText.missing(missing)] : []),
  ];
  return { ...credit(exercise.points, tally, reasons), diagnosis };
}

/** `[B, K]`, `b k`, `BK` and `B和K` are the same. */
function readLetters(node: Node, letters: string[]): string {
  let typed = "";
  for (const item of itemsOf(node)) {
    const text = item.kind === "text" ? item.text : spell(item);
    const marks = text
      .normalize("NFKC")
      .replace(/\band\b|[\s./&+。和与]/g, "")
      .toUpperCase();
    if (![...marks].every((mark) => letters.includes(mark)) || new Set(marks).size < marks.length) {
      throw new AnswerError(choiceText.unknown(text, letters.toSorted()), item.line);
    }
    typed += marks;
  }
  return typed;
}
