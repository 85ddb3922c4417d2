import type { Exercise, Grader } from "../course/grader.ts";
import { stepLines } from "../course/lab-steps.ts";
import { rulesFor } from "../engine/rules.ts";
import { declarations, type Step } from "../engine/steps.ts";
import { questionText } from "../messages/questions.ts";
import { inBoth, type Text, verbatim } from "../messages/text.ts";
import type { Draw } from "./draw.ts";
import { pointsOf } from "./grade.ts";
import { type Instance, instanceOf } from "./instance.ts";
import { subjectOf } from "./rows.ts";
import { solutionOf, starterOf } from "./solutions.ts";

/** One exercise as it is put to one student. */
export interface Question extends Pick<Exercise, "id" | "kind" | "points" | "title" | "hint" | "explanation"> {
  /** All that is needed to answer. A line that starts with a space is laid out already. */
  readonly prompt: Text;
  starter: string;
  /** A right answer. Prose has none. */
  readonly solution: string;
}

export function questionsFor(grader: Grader, draw: Draw): Question[] {
  const { rules = rulesFor(grader.rabbitmq) } = draw;
  return grader.exercises.map((template) => {
    const instance = instanceOf(grader, template, draw);
    const { id, kind, title, hint, explanation } = instance.exercise;
    return {
      id,
      kind,
      title,
      hint,
      explanation,
      points: pointsOf(template, grader.prose),
      get prompt() {
        return promptOf(instance);
      },
      starter: starterOf(instance.exercise),
      get solution() {
        return solutionOf(kind === "choice" ? { ...instance, exercise: template } : instance, rules);
      },
    };
  });
}

export function promptOf(instance: Instance): Text {
  const parts = [instance.exercise.prompt, ...particulars(instance)];
  return inBoth((lang) => parts.map((part) => part[lang].trimEnd()).join("\n"));
}

function particulars({ exercise, letters }: Instance): Text[] {
  const listed = (steps: Step[]): Text[] =>
    // No answer refers to a step's number, and a comment needs the room.
    stepLines(steps).map((line) => verbatim(line.replace(/^ +(?=\D)(?! )/, "    ").replace(/^ *[\d-]+ {2}/, "  ")));
  switch (exercise.kind) {
    case "predict": {
      const { steps, ask, by, compare } = exercise;
      const subjects = new Set(ask.map((name) => subjectOf(name, steps)));
      return [...listed(steps), ...questionText.rows([...subjects], by, compare)];
    }
    case "design":
    case "repair": {
      const given = listed(declarations(exercise.given));
      return [
        ...(given.length > 0 ? [questionText.given, ...given] : []),
        ...(exercise.broken ? [questionText.repair(exercise.changes)] : []),
        ...(exercise.between ? [questionText.bindings] : exercise.broken ? [] : questionText.topology),
      ];
    }
    case "witness":
      return [...listed(declarations(exercise.given)), questionText[exercise.gives]];
    case "choice": {
      const options = exercise.options.map(({ text }, index) => inBoth((lang) => `${letters[index]}) ${text[lang]}`));
      return [...listed(exercise.steps), ...options.sort((a, b) => (a.en < b.en ? -1 : 1)), questionText.choice];
    }
    case "explain":
      return [questionText.explain];
  }
}
