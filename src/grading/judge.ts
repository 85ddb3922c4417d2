import type { Exercise } from "../course/grader.ts";
import { gradingText } from "../messages/grading.ts";
import { syntaxText } from "../messages/sheet.ts";
import { type Block, parseBlock } from "../sheet/block.ts";
import { AnswerError, type Node, repeatedNames } from "../sheet/node.ts";
import { judgeChoice } from "./choice.ts";
import { judgeDesign } from "./design.ts";
import { judgePrediction } from "./predict.ts";
import type { Context, Judgement } from "./result.ts";
import { judgeWitness } from "./witness.ts";

const MAX_ANSWER_LENGTH = 100_000;

/** Judges one answer to an exercise whose words are in place. `letters` are those of a choice's options. */
export function judge(exercise: Exercise, answer: Block, context: Context, letters: string[] = []): Judgement {
  try {
    const length = answer.body.reduce((sum, { text }) => sum + text.length, answer.head.value.length);
    if (length > MAX_ANSWER_LENGTH) throw new AnswerError(syntaxText.tooLong(MAX_ANSWER_LENGTH), answer.head.number);
    const node = parseBlock(answer);
    const judgement = judgeNode(exercise, node, context, letters);
    const repeats = repeatedNames(node).map(({ name, line }) => ({ line, text: gradingText.repeated(name) }));
    return repeats.length === 0 ? judgement : { ...judgement, notes: [...repeats, ...(judgement.notes ?? [])] };
  } catch (error) {
    if (!(error instanceof AnswerError)) throw error;
    return { status: "invalid", feedback: gradingText.atLine(error.line, gradingText.problem(error.problem)) };
  }
}

function judgeNode(exercise: Exercise, node: Node, context: Context, letters: string[]): Judgement {
  switch (exercise.kind) {
    case "predict":
      return judgePrediction(exercise, node, context);
    case "design":
    case "repair":
      return judgeDesign(exercise, node, context);
    case "witness":
      return judgeWitness(exercise, node, context);
    case "choice":
      return judgeChoice(exercise, letters, node, context);
    case "explain":
      return { status: "manual", feedback: gradingText.manual };
  }
}
