import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { float } from "../engine/values.ts";
import { documentText } from "../messages/documents.ts";
import { InputError, type Problem } from "../messages/errors.ts";
import { describeIssue, type Path } from "./issues.ts";

const MAX_DEPTH = 32;
const MAX_ALIAS_EXPANSION = 1000;

/** A YAML or JSON text that knows the line of each of its parts. */
export class YamlDocument {
  readonly file: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly firstLine: number;

  /** `firstLine` is for a text that was cut out of a longer file. */
  constructor(text: string, file: string, firstLine: number = 1) {
    this.file = file;
    this.firstLine = firstLine;
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false, logLevel: "error" });
    const [error] = this.document.errors;
    if (error?.code === "RESOURCE_EXHAUSTION") throw this.errorAt(0, documentText.tooDeep(MAX_DEPTH));
    if (error) throw this.errorAt(error.pos[0], documentText.syntax(error.message));
    this.checkNodes();
  }

  get isList(): boolean {
    return isSeq(this.document.contents);
  }

  /** Where the schema wants text, `1.10`, `01` and `true` are read as they were typed. */
  parse<T>(schema: z.ZodType<T>): T {
    for (;;) {
      const result = schema.safeParse(this.value(), { reportInput: true });
      if (result.success) return result.data;
      const { issues } = result.error;
      if (issues.filter((issue) => this.readAsTyped(issue)).length > 0) continue;
      const { path, problem } = describeIssue(issues, schema);
      throw this.error(path, problem);
    }
  }

  /** The line of the part at `path`, or of the nearest part around it. */
  lineOf(path: Path): number {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const part of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part) : undefined;
      node = isSeq(node) ? node.items[Number(part)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.lineAt(offset);
  }

  error(path: Path, problem: Problem): InputError {
    return new InputError(problem, { file: this.file, line: this.lineOf(path) });
  }

  private lineAt(offset: number): number {
    return Math.max(1, this.lines.linePos(offset).line) + this.firstLine - 1;
  }

  private errorAt(offset: number, problem: Problem): InputError {
    return new InputError(problem, { file: this.file, line: this.lineAt(offset) });
  }

  private value(): unknown {
    try {
      return this.document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION });
    } catch {
      throw this.errorAt(0, documentText.tooDeep(MAX_DEPTH));
    }
  }

  private checkNodes(): void {
    const anchors = new Map<string, unknown>();
    visit(this.document, {
      Node: (_key, node, ancestors) => {
        const offset = node.range?.[0] ?? 0;
        // Each level of a mapping is two ancestors: the map and the pair.
        if (ancestors.length > 2 * MAX_DEPTH) throw this.errorAt(offset, documentText.tooDeep(MAX_DEPTH));
        if (node.anchor) anchors.set(node.anchor, node);
        if (isScalar(node)) {
          const typedAsFloat = typeof node.value === "number" && /^[-+]?[\d.]*[.eE]/.test(node.source ?? "");
          if (typedAsFloat && ancestors.some(holdsAmqpValues)) node.value = float(node.value as number);
        } else if ("source" in node) {
          const target = anchors.get(node.source);
          if (!target) throw this.errorAt(offset, documentText.syntax(`*${node.source}`));
          if (ancestors.some((each) => each === target)) throw this.errorAt(offset, documentText.tooDeep(MAX_DEPTH));
        }
      },
    });
  }

  private readAsTyped(issue: z.core.$ZodIssue): boolean {
    const wantsText =
      (issue.code === "invalid_type" && issue.expected === "string") ||
      (issue.code === "invalid_value" && typeof issue.values[0] === "string");
    const node = this.document.getIn(issue.path, true);
    if (!wantsText || !isScalar(node) || typeof node.value === "string" || !node.source) return false;
    node.value = node.source;
    return true;
  }
}

function holdsAmqpValues(ancestor: object): boolean {
  const key = "key" in ancestor && isScalar(ancestor.key) ? ancestor.key.value : undefined;
  return key === "headers" || key === "arguments";
}
