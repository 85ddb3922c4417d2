import { join } from "node:path";
import type { Written } from "../../classroom/grade-class.ts";
import type { Summary } from "../../classroom/output/sink.ts";
import { OUTPUT } from "../../classroom/own-files.ts";
import type { Attention, Row } from "../../classroom/record.ts";
import type { LabFigures } from "../../classroom/statistics.ts";
import { CONCERNS } from "../../messages/attention.ts";
import { classText, STANDINGS } from "../../messages/classroom.ts";
import type { Lang } from "../../messages/text.ts";
import { colour, printable, table, wrap } from "../terminal.ts";
import { byKind, experimentCommand } from "./wording.ts";

const SHOWN = 8;
const STATUS_ORDER: Row["status"][] = ["graded", "unreadable", "superseded", "missing"];

/** With a `report` to point to, a long attention list is only counted. */
export function summaryLines({ students, statuses, labs, attention }: Summary, lang: Lang, report?: string): string[] {
  const counts = STATUS_ORDER.flatMap((status) =>
    statuses[status] ? `${STANDINGS[status][lang]} ${statuses[status]}` : [],
  );
  const waiting = labs.reduce((sum, { standings }) => sum + (standings.waiting ?? 0), 0);
  const overview = [
    `${classText.students(students)[lang]}: ${counts.join(", ")}`,
    ...labs.flatMap((lab) => labLines(lab, lang)),
  ];
  return [
    ...(students > 1 ? overview : []),
    ...(waiting > 0 ? wrap(classText.waiting(waiting)[lang]) : []),
    ...(attention.length > 0 ? [...(students > 1 ? [""] : []), ...attentionLines(attention, lang, report)] : []),
  ];
}

function labLines({ id, mean, median, max, misconceptions: [commonest] }: LabFigures, lang: Lang): string[] {
  if (mean === null || median === null) return [];
  const lines = [`${classText.lab(id)[lang]}: ${classText.average(mean, median, max)[lang]}`];
  if (!commonest) return lines;
  const showAgain = `  ${classText.showAgain[lang]}${colour.cyan(experimentCommand(commonest))}`;
  return [...lines, ...wrap(classText.commonest(commonest.students, commonest.text)[lang], "  "), showAgain];
}

function attentionLines(attention: Attention[], lang: Lang, report: string | undefined): string[] {
  const title = colour.yellow(`${classText.attention[lang]} (${attention.length})`);
  const groups = byKind(attention);
  if (report && attention.length > SHOWN) {
    const who = (items: Attention[]): string =>
      items
        .slice(0, 3)
        .flatMap(({ student }) => student?.slice(0, 20) ?? [])
        .join(" ") + (items.length > 3 ? " …" : "");
    return [
      title,
      ...table(
        groups.map(([kind, items]) => [`  ${CONCERNS[kind][lang]}`, String(items.length), printable(who(items))]),
      ),
    ];
  }
  const itemLines = ({ student, name, file, kind, text }: Attention): string[] => [
    printable(
      `  ${[`[${CONCERNS[kind][lang]}]`, student, name, file].filter(Boolean).join(" ").replaceAll("\n", " ")}`,
    ),
    ...wrap(printable(text[lang]), "      "),
  ];
  return [title, ...groups.flatMap(([, items]) => items.flatMap(itemLines))];
}

export function writtenLines({ moved, filled }: Written, out: string, lang: Lang): string[] {
  const path = (name: string): string => printable(join(out, name));
  const moves = moved
    .slice(0, SHOWN)
    .map(({ student, name, lab, from, to }) => [
      printable(`  ${student} ${name ?? ""}`),
      classText.lab(lab)[lang],
      `${from ?? "-"} -> ${to ?? "-"}`,
    ]);
  const more = moved.length > SHOWN ? [`  ${classText.more(moved.length - SHOWN, path(OUTPUT.changes))[lang]}`] : [];
  const files = [
    [classText.report[lang], path(OUTPUT.report)],
    [classText.gradebook[lang], path(OUTPUT.gradebookXlsx)],
    [classText.feedback[lang], path(OUTPUT.feedback)],
    [classText.marks[lang], path(OUTPUT.marks)],
    ...(filled ? [[classText.upload[lang], path(filled.name)]] : []),
    ...(filled?.columns ?? []).map(({ lab, heading, outOf }) => [
      "",
      printable(classText.filledColumn(lab, heading, outOf)[lang]),
    ]),
  ];
  return [
    ...(moved.length > 0 ? ["", classText.moved(moved.length)[lang], ...table(moves), ...more] : []),
    "",
    ...table(files),
  ];
}
