import type { OutputFolder } from "../../classroom/output/folder.ts";
import type { Run, Sink } from "../../classroom/output/sink.ts";
import { OUTPUT } from "../../classroom/own-files.ts";
import { type HandMark, type MarkedExercise, type Row, scaled, standingOf } from "../../classroom/record.ts";
import { fileNamer } from "../../classroom/student.ts";
import { escapeMarkup } from "../../files/markup.ts";
import { checkText, STATUS_NAMES } from "../../messages/check.ts";
import { classText, STANDINGS } from "../../messages/classroom.ts";
import { feedbackText, handMarkText } from "../../messages/report.ts";
import type { Lang } from "../../messages/text.ts";
import { SHEET_STYLE } from "./styles.ts";
import { outOf, proseHtml } from "./wording.ts";

/** A page for each student. It names no file and gives no reason for a doubt, since those may name a classmate. */
export function feedbackSink(folder: OutputFolder, { labs, lang, scale }: Run): Sink {
  const nameFor = fileNamer();
  const head = `<!doctype html><html lang="${lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>${SHEET_STYLE}body{max-width:48rem;margin:auto;padding:1rem}h1{font-size:1.4em}h2{font-size:1.2em;margin:.5em 0}</style>`;
  const titles = new Map(
    labs.flatMap(({ grader }) => [
      [grader.id, escapeMarkup(`${classText.lab(grader.id)[lang]} · ${grader.title[lang]}`)] as const,
      ...grader.exercises.map(
        ({ id, title }) => [`${grader.id}/${id}`, `${escapeMarkup(title[lang])} (${escapeMarkup(id)})`] as const,
      ),
    ]),
  );
  const section = (row: Row): string => {
    const rescaled = scale !== undefined && row.score !== null ? ` = ${outOf(scaled(row, scale), scale)}` : "";
    const standing = standingOf(row);
    const total =
      row.score === null
        ? STANDINGS[standing][lang]
        : `${classText.total[lang]} ${outOf(row.score, row.max)}${rescaled}`;
    const why = standing === "withheld" ? feedbackText.withheld : row.reason;
    const notes = [...(why ? [why] : []), ...row.notes.map(({ line, text }) => classText.line(line, text))];
    const exercises = row.exercises.map((exercise) =>
      exerciseHtml(exercise, titles.get(`${row.lab}/${exercise.id}`) ?? "", lang),
    );
    return `<h2>${titles.get(row.lab ?? "") ?? ""}</h2><h2>${total}</h2>${notes.map((text) => note(text[lang])).join("")}${handMarkHtml(row.byHand, lang)}\n${exercises.join("")}`;
  };
  return {
    add({ person: { number, name }, rows, totals }) {
      if (!number && !name) return;
      const who = escapeMarkup(`${[number, name].filter(Boolean).join(" ")} · ${feedbackText.title[lang]}`);
      const shown = rows.filter((row) => totals.includes(row) || row.lab === null);
      const page = `${head}<title>${who}</title><h1>${who}</h1>\n${shown.map(section).join("")}</html>\n`;
      folder.write(`${OUTPUT.feedback}/${nameFor(number ?? "", name)}.html`, page);
    },
    finish() {},
  };
}

function exerciseHtml(
  { status, score, max, answer, feedback, diagnosis, byHand }: MarkedExercise,
  title: string,
  lang: Lang,
): string {
  const mark = `<b class="${status}">${STATUS_NAMES[status][lang]} ${max > 0 ? outOf(score, max) : ""}</b>`;
  const typed = answer && `<pre>${escapeMarkup(answer)}</pre>`;
  const said = status === "manual" && byHand ? "" : `<p>${proseHtml(feedback[lang])}</p>`;
  const diagnosed = diagnosis
    ? note(
        `${checkText.mistake[lang]}${diagnosis.text[lang]}\n${checkText.experiment(diagnosis.lab, diagnosis.experiment)[lang]}`,
      )
    : "";
  return `<article><h3>${title}${mark}</h3>${typed}${said}${diagnosed}${handMarkHtml(byHand, lang)}</article>\n`;
}

function handMarkHtml(byHand: HandMark | undefined, lang: Lang): string {
  return byHand ? note(handMarkText(byHand)[lang]) : "";
}

function note(text: string): string {
  return `<p class="note">${proseHtml(text)}</p>`;
}
