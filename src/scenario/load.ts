import type { Step } from "../engine/steps.ts";
import { readText } from "../files/read.ts";
import { YamlDocument } from "./document.ts";
import type { Path } from "./issues.ts";
import type { Scenario } from "./scenario.ts";
import { scenarioSchema, stepListSchema } from "./schema.ts";

export const MAX_SCENARIO_BYTES = 8 * 2 ** 20;

export function loadScenario(file: string): Scenario {
  return parseScenario(readText(file, MAX_SCENARIO_BYTES), file);
}

export function parseScenario(text: string, file: string = "scenario"): Scenario {
  const document = new YamlDocument(text, file);
  if (document.isList) return scenarioAt(document, [], document.parse(stepListSchema));
  return scenarioAt(document, ["steps"], document.parse(scenarioSchema).steps);
}

/** The scenario of a step list that `stepListSchema` read at `path`. */
export function scenarioAt(document: YamlDocument, path: Path, written: Step[][]): Scenario {
  const lines = written.flatMap((steps, index) => steps.map(() => document.lineOf([...path, index])));
  return { file: document.file, steps: written.flat(), lines };
}
