import { z } from "zod";
import { labFileText } from "../messages/lab-file.ts";
import { type Text, verbatim } from "../messages/text.ts";
import type { YamlDocument } from "../scenario/document.ts";
import type { Path } from "../scenario/issues.ts";

export const text: z.ZodType<Text> = z.union([
  z.string().transform(verbatim),
  z.strictObject({ zh: z.string(), en: z.string() }),
]);

/** Refuses any text in a parsed file that YAML cut short at a ` #`, which is a common word in this course. */
export function checkProse(document: YamlDocument, source: string, parsed: unknown): void {
  const lines = source.split("\n");
  const visit = (value: unknown, path: Path): void => {
    for (const [field, inner] of typeof value === "object" && value !== null ? Object.entries(value) : []) {
      if (typeof inner !== "string" || (field !== "zh" && field !== "en")) visit(inner, [...path, field]);
      else if (lines[document.lineOf([...path, field]) - 1]?.replace(/\s+#/g, " #").includes(`${inner} #`)) {
        throw document.error([...path, field], labFileText.cutShort);
      }
    }
  };
  visit(parsed, []);
}
