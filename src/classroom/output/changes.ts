import { classText } from "../../messages/classroom.ts";
import type { Lang } from "../../messages/text.ts";
import type { Move } from "../marks/history.ts";
import { BOM, csvLine, idCell, textCell } from "./csv.ts";

export function changesCsv(moves: readonly Move[], lang: Lang): string {
  const { student, name, labColumn, before, after } = classText;
  const header = csvLine([student, name, labColumn, before, after].map((heading) => heading[lang]));
  const lines = moves.map((move) =>
    csvLine([idCell(move.student), textCell(move.name ?? ""), move.lab, move.from, move.to]),
  );
  return BOM + header + lines.join("");
}
