import type { Rules } from "../engine/rules.ts";
import { type Publish, publish } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";
import { locateHalt, type Scenario } from "../scenario/scenario.ts";
import { chooseExchange, choosePart, chooseStep } from "./choices.ts";
import { checkKeyLength } from "./comparison.ts";
import { type Explanation, explainInScenario, explainInTopology } from "./explanation.ts";
import { type Part, type Source, stepsOf } from "./source.ts";
import { readTypedTable } from "./typed-table.ts";

/** Which message to follow: one that is described, one of the source's own, or one of those with changes. */
export interface Question {
  exchange?: string;
  key?: string;
  /** As typed. */
  header?: string[];
  mandatory?: boolean;
  step?: number;
}

export interface Answer extends Explanation {
  source: Source;
  part: Part;
  /** Set when the message is the source's own. */
  step?: number;
  /** The part's own messages. */
  published: { step: number; message: Publish }[];
}

export async function answer(source: Source, question: Question, rules: Rules): Promise<Answer> {
  const fields = fieldsOf(question);
  const part = choosePart(source, fields);
  const steps = stepsOf(part);
  const published = steps.flatMap((message, index) =>
    message.verb === "publish" ? [{ step: index + 1, message }] : [],
  );
  const { key, headers } = fields;
  const isDescribed = key !== undefined || headers !== undefined;
  const step = question.step ?? (isDescribed ? undefined : chooseStep(steps, question.exchange, rules));
  const own = published.find((each) => each.step === step)?.message;
  if (step !== undefined && !own)
    throw new InputError(
      explainProblem.notAPublish(
        step,
        published.map((each) => each.step),
      ),
    );
  let message = own && { ...own, ...fields };
  if (!own && (isDescribed || fields.exchange !== undefined)) {
    message = publish({ ...fields, exchange: fields.exchange ?? chooseExchange(steps, key) });
  }
  const explanation =
    "topology" in part
      ? explainInTopology(part.topology, message, rules)
      : await explainAt(part.scenario, step === undefined ? steps.length : step - 1, message, rules);
  return { ...explanation, source, part, step, published };
}

function fieldsOf({ exchange, key, header, mandatory }: Question): Partial<Publish> {
  checkKeyLength(key ?? "");
  const headers = header && Object.fromEntries(header.flatMap((typed) => Object.entries(readTypedTable(typed))));
  return Object.fromEntries(
    Object.entries({ exchange, key, headers, mandatory }).filter(([, value]) => value !== undefined),
  );
}

async function explainAt(
  scenario: Scenario,
  index: number,
  message: Publish | undefined,
  rules: Rules,
): Promise<Explanation> {
  try {
    return explainInScenario(scenario, index, message, rules);
  } catch (error) {
    if (!(error instanceof Halt && error.obstacle.kind === "unmodelled")) throw locateHalt(error, scenario);
    // Routing is the same for a queue that the engine cannot run, such as a quorum queue.
    const [{ readSteps }, { vhostOf }] = await Promise.all([
      import("../contract/steps.ts"),
      import("../contract/vhost.ts"),
    ]);
    return explainInTopology(
      vhostOf(readSteps({ ...scenario, steps: scenario.steps.slice(0, index) })).topology,
      message,
      rules,
    );
  }
}
