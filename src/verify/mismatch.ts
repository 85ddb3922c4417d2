import { repr } from "../messages/python.ts";
import type { Text } from "../messages/text.ts";
import { verifyText } from "../messages/verify.ts";
import type { Difference } from "../scenario/difference.ts";
import type { Finding, Side } from "./check.ts";
import type { Statement } from "./statements.ts";

type Item = Pick<Statement, "text" | "written">;

/** Both lists in full. An item is marked if the other list lacks it, or else if it stands elsewhere there. */
export function sideBySide(labels: [Text, Text], left: readonly Item[], right: readonly Item[]): [Side, Side] {
  const missing = [absent(left, right), absent(right, left)] as const;
  const onlyMoved = !missing.flat().includes(true);
  const side = (label: Text, own: readonly Item[], other: readonly Item[], marks: boolean[]): Side => ({
    label,
    lines: own.flatMap(({ text, written }, index) => {
      const differs = onlyMoved ? other[index]?.text !== text : marks[index] === true;
      return written.map((line) => ({ text: line, differs }));
    }),
  });
  return [side(labels[0], left, right, missing[0]), side(labels[1], right, left, missing[1])];
}

function absent(items: readonly Item[], from: readonly Item[]): boolean[] {
  const texts = new Set(from.map(({ text }) => text));
  return items.map(({ text }) => !texts.has(text));
}

export function againstEngine({ part, expected, actual }: Difference): Finding {
  return {
    what: verifyText.engineDiffers(part),
    sides: sideBySide([verifyText.engine, verifyText.broker], itemsOf(expected), itemsOf(actual)),
  };
}

function itemsOf(part: unknown): Item[] {
  const values = Array.isArray(part) && part.length > 0 ? part : [part];
  return values.map(repr).map((text) => ({ text, written: [text] }));
}
