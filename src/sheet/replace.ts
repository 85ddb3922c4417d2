import { type Answer, isEmpty, typedText } from "./answers.ts";
import type { Sheet } from "./read.ts";

export function indented(answer: string, margin: string): string[] {
  return answer === "" ? [] : answer.split("\n").map((line) => margin + line);
}

/** The text of a sheet with one answer replaced, or added. The earlier answer becomes a comment; all else stays. */
export function replaceAnswer(text: string, sheet: Sheet, id: string, old: Answer | undefined, answer: string): string {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const sibling = old?.head ?? sheet.lines[0];
  const margin = (sibling && /^[^\S\r\n]*/.exec(lines[sibling.number - 1] ?? "")?.[0]) ?? "  ";
  const written = indented(answer, `${margin}  `).map((line) => line + lineEnd);
  if (!old) {
    const last = (sheet.lines.at(-1)?.number ?? sheet.answersLine) - 1;
    return lines
      .with(last, [lines[last]?.replace(/[\r\n]*$/, lineEnd), `${margin}${id}:${lineEnd}`, ...written].join(""))
      .join("");
  }
  const { head, body } = old;
  const earlier = typedText(old);
  if (earlier === answer) return text;
  for (const { number } of body) lines[number - 1] = "";
  if (!isEmpty(old)) written.unshift(...indented(earlier, `${margin}  # `).map((line) => line + lineEnd));
  const comment = /^#\s/.test(head.value) ? ` ${head.value}` : "";
  return lines.with(head.number - 1, [`${margin}${id}:${comment}${lineEnd}`, ...written].join("")).join("");
}
