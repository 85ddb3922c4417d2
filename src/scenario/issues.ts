import type { z } from "zod";
import { documentText } from "../messages/documents.ts";
import type { Problem } from "../messages/errors.ts";
import { type Text, verbatim } from "../messages/text.ts";

export type Path = readonly PropertyKey[];
type Issue = z.core.$ZodIssue;

/** The second argument of a zod `refine`, carrying its reason in both languages. */
export function because(text: Text): { params: { text: Text } } {
  return { params: { text } };
}

/** The issue to tell the user about. A misspelt field comes first, since it also makes the right one missing. */
export function describeIssue(issues: Issue[], schema: z.ZodType): { path: Path; problem: Problem } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as Issue);
  if (issue.code === "unrecognized_keys") {
    const name = issue.keys[0] ?? "";
    return { path: [...issue.path, name], problem: documentText.unknownField(name, fieldsAt(schema, issue.path)) };
  }
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    // The alternative that got furthest is the one that was meant.
    const depth = (alternative: Issue[]): number =>
      (alternative[0]?.path.length ?? 0) + Number(isOwnShape(alternative));
    const meant = issue.errors.reduce((a, b) => (depth(b) > depth(a) ? b : a));
    return describeIssue(
      meant.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })),
      schema,
    );
  }
  return { path: issue.path, problem: problemOf(issue) };
}

function isOwnShape(alternative: Issue[]): boolean {
  return alternative.some(({ code }) => code !== "invalid_type");
}

function problemOf(issue: Issue): Problem {
  const field = String(issue.path.findLast((part) => typeof part === "string") ?? "(file)");
  if (issue.input === undefined && issue.code !== "custom") return documentText.missing(field);
  switch (issue.code) {
    case "invalid_type":
      return documentText.wrongType(field, issue.expected);
    case "invalid_value":
      return documentText.notAmong(field, String(issue.input), issue.values.map(String));
    case "too_small":
      return documentText.outOfRange(field, "least", Number(issue.minimum));
    case "too_big":
      return documentText.outOfRange(field, "most", Number(issue.maximum));
    default:
      return documentText.invalid(field, (issue.code === "custom" && issue.params?.text) || verbatim(issue.message));
  }
}

interface Definition {
  shape?: Record<string, z.ZodType>;
  options?: z.ZodType[];
  innerType?: z.ZodType;
  in?: z.ZodType;
  element?: z.ZodType;
  valueType?: z.ZodType;
}

/** The field names that the schema allows at `path`. */
function fieldsAt(schema: z.ZodType | undefined, path: Path): string[] {
  if (!schema) return [];
  const { shape, options, innerType, in: input, element, valueType } = schema.def as Definition;
  if (options) return [...new Set(options.flatMap((option) => fieldsAt(option, path)))];
  if (innerType ?? input) return fieldsAt(innerType ?? input, path);
  if (path.length === 0) return Object.keys(shape ?? {});
  return fieldsAt(shape?.[String(path[0])] ?? element ?? valueType, path.slice(1));
}
