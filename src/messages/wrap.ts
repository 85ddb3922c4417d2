import { width } from "./width.ts";

/** A line may break at a space or around a Chinese character, but not before closing or after opening marks,
 * nor inside `keel COMMAND`. */
const UNBREAKABLE =
  /[（“「]*(?:[\u3400-\u9fff]|(?:`?keel (?=[a-z]))?[^\s\u3400-\u9fff（“「，。、；：！？）”」]+)?[，。、；：！？）”」]* *|\s/g;

/** Wraps prose. The first line starts with `prefix`, and the others are indented as far. */
export function wrapAt(text: string, prefix: string, columns: number): string[] {
  const indent = width(prefix);
  const lines: string[] = [];
  for (const paragraph of text.trimEnd().split("\n")) {
    let line = "";
    let used = indent;
    for (const piece of paragraph.match(UNBREAKABLE) ?? []) {
      const size = width(piece);
      const trailingSpaces = piece.length - piece.trimEnd().length;
      if (line !== "" && used + size - trailingSpaces > columns) {
        lines.push(line);
        [line, used] = ["", indent];
      }
      line += piece;
      used += size;
    }
    lines.push(line);
  }
  return lines.map((line, index) => ((index === 0 ? prefix : " ".repeat(indent)) + line).trimEnd());
}
