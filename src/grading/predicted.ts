import type { Trial } from "../course/grader.ts";
import { documentText } from "../messages/documents.ts";
import { gradingText } from "../messages/grading.ts";
import { fieldsOf } from "../sheet/fields.ts";
import { AnswerError, isBlank, itemsOf, type Node } from "../sheet/node.ts";
import type { Note } from "./result.ts";
import type { Row } from "./rows.ts";

const NOTHING = /^(?:none|nothing|empty|无|空|没有)$/i;
const BETWEEN_ENTRIES = /(?:[\s,，、→]|-?>)+/;
/** As in `404 NOT_FOUND`. */
const REPLY_NAME = /(?<=\b\d{3})[\s-]{1,3}[a-z_-]+/gi;
const UNANSWERED = /^(?:null|~|\?|？)$/;

/** The entries that a student wrote in each row. A row left blank is absent. */
export function readPrediction(node: Node, rows: Row[], by: Trial["by"], notes: Note[]): Map<string, string[]> {
  const written = new Map<string, string[]>();
  const names = rows.map(({ name }) => name);
  const mapping = mappingOf(node);
  const isBare = mapping.kind !== "map" && rows.length === 1;
  const fields = isBare ? new Map([[names[0] as string, node]]) : fieldsOf(mapping, names.join(", "));

  const entriesOf = (item: Node, { candidates, about }: Row): string[] => {
    const inner =
      item.kind === "list" && item.tuple ? item.items[by === "key" || item.items.length === 1 ? 0 : 1] : item;
    if (inner?.kind !== "text") throw new AnswerError(gradingText.notAnEntry, item.line);
    const { text, quoted, line } = inner;
    if (candidates.includes(text)) return [text];
    if (!quoted && NOTHING.test(text)) return [];
    const dotted = text.normalize("NFKC").replaceAll("。", ".");
    const parts = candidates.includes(dotted)
      ? [dotted]
      : (about === "codes" ? dotted.replace(REPLY_NAME, "") : dotted).trim().replace(/\.$/, "").split(BETWEEN_ENTRIES);
    if (!parts.every((part) => candidates.includes(part) || /^\d+$/.test(part))) return [text];
    if (dotted !== text) notes.push({ line, text: gradingText.readAs(text, parts.join(", ")) });
    return parts;
  };

  let stray: AnswerError | undefined;
  for (const [name, value] of fields) {
    const row = rows.find((each) => each.name === name);
    if (isBlank(value) || (value.kind === "text" && !value.quoted && UNANSWERED.test(value.text))) continue;
    if (row) {
      written.set(
        name,
        (isMessage(value, row) ? [value] : itemsOf(value)).flatMap((item) => entriesOf(item, row)),
      );
    } else {
      const problem = documentText.unknownField(name, names);
      const line = (mapping.kind === "map" && mapping.entries.find((entry) => entry.name === name)?.line) || value.line;
      stray ??= new AnswerError(problem, line);
      notes.push({ line, text: gradingText.problem(problem) });
    }
  }
  if (stray && written.size === 0) throw stray;
  return written;
}

/** Rows may be written as a list, each behind a dash. */
function mappingOf(node: Node): Node {
  if (node.kind !== "list" || node.items.length === 0 || node.items.some(({ kind }) => kind !== "map")) return node;
  return {
    kind: "map",
    line: node.line,
    entries: node.items.flatMap((item) => (item.kind === "map" ? item.entries : [])),
  };
}

/** `('a.b', ...)` is one message, and `(a.b, a.c)` is a list in round brackets. */
function isMessage(node: Node, { candidates }: Row): boolean {
  if (node.kind !== "list" || !node.tuple || node.items.length !== 2) return false;
  return node.items.some(
    (item) => item.kind === "text" && (item.quoted || item.text === "...") && !candidates.includes(item.text),
  );
}
