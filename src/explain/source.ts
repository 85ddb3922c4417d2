import { existsSync } from "node:fs";
import { loadLab } from "../course/lab.ts";
import { declarations, type Step } from "../engine/steps.ts";
import type { Topology } from "../engine/topology.ts";
import { readText } from "../files/read.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem, type Selector } from "../messages/explain.ts";
import type { Scenario } from "../scenario/scenario.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const FILE_NAME = /\.(ya?ml|json|md|markdown)$/i;
const SCENARIO_TEXT = /^steps:|"steps"\s*:\s*\[|^\[\s*\{\s*"(exchange|queue|bind|publish)"\s*:\s*\{/m;

/** One experiment of a lab, one vhost of a definitions file, or the whole of a scenario file. */
export type Part = { name: string } & ({ scenario: Scenario } | { topology: Topology; guessed: Set<string> });

export interface Source {
  label: string;
  /** The flag that chooses among its parts. A scenario file has none. */
  selector?: Selector;
  parts: Part[];
}

export interface SourceRequest {
  course?: string;
  experiment?: string;
  vhost?: string;
}

/** Whether a word that could also be a binding key names a lab or a file. Before a key it takes more to say so. */
export function looksLikeSource(word: string, beforeKey: boolean): boolean {
  if (beforeKey)
    return /^(0\d|lab\d+)$/i.test(word) || (FILE_NAME.test(word) && (existsSync(word) || /[/\\]/.test(word)));
  return /^(lab)?\d+$/i.test(word) || FILE_NAME.test(word) || existsSync(word);
}

/** The smallest topology that holds a binding, for drawing it. */
export function sourceOfBinding(type: string, key: string): Source {
  const topology: Topology = {
    exchanges: [{ name: "exchange", type, durable: true, internal: false, arguments: {} }],
    queues: [{ name: "queue", durable: true, arguments: {} }],
    bindings: [{ source: "exchange", to: "queue", destination: "queue", key, arguments: {} }],
  };
  return { label: "", parts: [{ name: "", topology, guessed: new Set() }] };
}

/** Reads a lab or a file, and keeps only the part that was asked for, if one was. */
export async function openSource(labOrFile: string, request: SourceRequest): Promise<Source> {
  const isFile = /[./\\]/.test(labOrFile) || (!/^\d+$/.test(labOrFile) && existsSync(labOrFile));
  const source = isFile ? await openFile(labOrFile) : await openLab(labOrFile, request.course);
  for (const flag of ["experiment", "vhost"] as const) {
    const wanted = request[flag];
    if (wanted === undefined) continue;
    const parts = source.selector === flag ? source.parts : [];
    const part = parts.find(({ name }) => name === wanted || name === "");
    if (!part)
      throw new InputError(
        explainProblem.unknownPart(
          flag,
          wanted,
          parts.map(({ name }) => name),
        ),
      );
    source.parts = [part];
  }
  return source;
}

export function stepsOf(part: Part): Step[] {
  return "scenario" in part ? part.scenario.steps : declarations(part.topology);
}

async function openLab(id: string, course: string | undefined): Promise<Source> {
  const lab = await loadLab(id, course);
  return { label: `lab ${lab.id}`, selector: "experiment", parts: lab.experiments };
}

async function openFile(file: string): Promise<Source> {
  const text = readText(file, MAX_FILE_BYTES);
  if (/\.ya?ml$/i.test(file) || SCENARIO_TEXT.test(text)) {
    const { loadScenario } = await import("../scenario/load.ts");
    return { label: file, parts: [{ name: "", scenario: loadScenario(file) }] };
  }
  const { parseVhosts } = await import("../contract/read.ts");
  const parts = (await parseVhosts(text, file)).map(({ name = "", topology, guessed }) => ({
    name,
    topology,
    guessed,
  }));
  return { label: file, selector: "vhost", parts };
}
