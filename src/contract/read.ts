import { isTable } from "../engine/values.ts";
import { readText } from "../files/read.ts";
import { inputText } from "../messages/contract-input.ts";
import { InputError } from "../messages/errors.ts";
import { tooLarge } from "../messages/files.ts";
import { type Locate, readDefinitions, readSnapshot, SECTIONS } from "./definitions.ts";
import { parseJson, rowLines } from "./json.ts";
import { readMarkdown } from "./markdown-read.ts";
import { readSteps } from "./steps.ts";
import { type Statement, type Vhost, vhostOf } from "./vhost.ts";

export type { Vhost };

const MAX_TABLE_BYTES = 256 * 2 ** 20;
/** Above this, a scenario in JSON gives up its line numbers for speed. */
const LARGE_JSON_LENGTH = 2 ** 18;

/** The vhosts, at least one, of a definitions file, a snapshot of bindings, a Markdown table or a scenario. */
export async function readVhosts(file: string): Promise<Vhost[]> {
  return parseVhosts(readText(file, MAX_TABLE_BYTES), file);
}

export async function parseVhosts(text: string, file: string): Promise<Vhost[]> {
  return (await statementsIn(text, file)).map(vhostOf);
}

async function statementsIn(text: string, file: string): Promise<Statement[]> {
  if (text.trim() === "") throw new InputError(inputText.unknownFormat, { file });
  const isYaml = /\.ya?ml$/i.test(file);
  if (/\.(md|markdown)$/i.test(file)) return readMarkdown(text, file);
  if (!isYaml && (/\.json$/i.test(file) || /^\s*[[{]/.test(text))) return statementsInJson(text, file);
  return isYaml || /^(steps:|- \w+:)/m.test(text) ? [await readScenario(text, file)] : readMarkdown(text, file);
}

async function statementsInJson(text: string, file: string): Promise<Statement[]> {
  const json = parseJson(text, file);
  let lines: Map<string, number[]> | undefined;
  const locate: Locate = (section, index) => {
    lines ??= rowLines(text);
    return { file, line: lines.get(section)?.[index] };
  };
  if (Array.isArray(json)) {
    const isSteps = isTable(json[0]) && Object.keys(json[0]).length === 1;
    return isSteps ? [await readScenario(text, file, { steps: json })] : readSnapshot(json, locate);
  }
  if (isTable(json) && "steps" in json) return [await readScenario(text, file, json)];
  if (isTable(json) && SECTIONS.some((section) => section in json)) return readDefinitions(json, locate);
  throw new InputError(inputText.unknownFormat, { file });
}

async function readScenario(text: string, file: string, json?: object): Promise<Statement> {
  if (json && text.length > LARGE_JSON_LENGTH) {
    const { scenarioSchema } = await import("../scenario/schema.ts");
    const { describeIssue } = await import("../scenario/issues.ts");
    const result = scenarioSchema.safeParse(json, { reportInput: true });
    if (result.success) return readSteps({ steps: result.data.steps.flat(), lines: [] });
    const { path, problem } = describeIssue(result.error.issues, scenarioSchema);
    const lines = rowLines(text);
    throw new InputError(problem, { file, line: (lines.get("steps") ?? lines.get(""))?.[Number(path[1])] });
  }
  const { MAX_SCENARIO_BYTES, parseScenario } = await import("../scenario/load.ts");
  if (text.length > MAX_SCENARIO_BYTES) throw new InputError(tooLarge(MAX_SCENARIO_BYTES), { file });
  return readSteps(parseScenario(text, file));
}
