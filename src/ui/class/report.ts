import type { Run, Sink, Summary, Write } from "../../classroom/output/sink.ts";
import { labelOf, type Row, standingOf } from "../../classroom/record.ts";
import { KEEL_VERSION } from "../../files/installation.ts";
import { checkText, STATUS_NAMES } from "../../messages/check.ts";
import { classText, STANDINGS } from "../../messages/classroom.ts";
import { feedbackText, reportText } from "../../messages/report.ts";
import { REPORT_SCRIPT } from "./report-script.ts";
import { attentionSection, both, labSection } from "./report-sections.ts";
import { REPORT_STYLE, SHEET_STYLE } from "./styles.ts";

const ROWS_PER_BLOCK = 200;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** `report.html`. Answers and feedback go in blocks of JSON, and the page parses one when a row in it is opened. */
export function reportSink(write: Write, run: Run): Sink {
  write(`<!doctype html><html lang="${run.lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>${reportText.title[run.lang]} · keel</title>
<style>${SHEET_STYLE}${REPORT_STYLE}</style>\n`);
  let [index, details, texts]: [unknown[], unknown[], Map<string, number>] = [[], [], new Map()];
  /** Classmates get much the same feedback, so a block holds each text once. */
  const textId = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const flush = (): void => {
    write(dataScript("index", index) + dataScript("details", { texts: [...texts.keys()], details }));
    [index, details, texts] = [[], [], new Map()];
  };
  const detailsOf = (row: Row): unknown => ({
    file: row.file,
    why: row.withheld ?? row.reason,
    notes: row.notes.map(({ line, text }) => classText.line(line, text)),
    byHand: row.byHand,
    exercises: row.exercises.map(({ id, status, score, max, answer, feedback, diagnosis, byHand }) => [
      ...[id, status, answer, feedback.zh, feedback.en].map(textId),
      score,
      max,
      ...(diagnosis || byHand ? [diagnosis?.id, byHand] : []),
    ]),
  });
  return {
    add({ person, rows }) {
      for (const row of rows) {
        const ideas = row.exercises.flatMap(({ diagnosis }) => diagnosis?.id ?? []);
        index.push([labelOf(person), person.name ?? "", row.lab, standingOf(row), row.score, row.max, ideas]);
        details.push(detailsOf(row));
        if (index.length === ROWS_PER_BLOCK) flush();
      }
    },
    finish(summary) {
      flush();
      write(bodyOf(summary));
    },
  };
}

function dataScript(name: string, value: unknown): string {
  return `<script type="application/json" class="${name}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>\n`;
}

function bodyOf({ labs, attention }: Summary): string {
  const words = {
    ...feedbackText,
    diagnosis: checkText.mistake,
    search: reportText.search,
    standings: STANDINGS,
    statuses: STATUS_NAMES,
    titles: Object.fromEntries(labs.flatMap((lab) => lab.exercises.map(({ id, title }) => [`${lab.id}/${id}`, title]))),
    ideas: Object.fromEntries(labs.flatMap((lab) => lab.misconceptions.map(({ id, text }) => [id, text]))),
    rowsPerBlock: ROWS_PER_BLOCK,
  };
  const { student, name, labColumn, score, status } = classText;
  return `${dataScript("words", words)}<body><header><h1>${both(reportText.title)}</h1>
<button id="hide" aria-pressed="false">${both(reportText.hideNames)}</button><button id="language">${both(reportText.otherLanguage)}</button></header>
<main>${labs.map(labSection).join("")}${attentionSection(attention)}
<section><h2>${both(reportText.students)} <small id="count"></small></h2><div class="card"><input id="search" type="search" autocomplete="off">
<table><thead><tr>${[student, name, labColumn, score, status].map((text) => `<th>${both(text)}</th>`).join("")}</tr></thead><tbody></tbody></table>
<button id="more">${both(reportText.showMore)}</button></div></section><p><small>keel ${KEEL_VERSION}</small></p></main>
<dialog><form method="dialog"><button>${both(reportText.close)}</button></form><div id="sheet"></div></dialog>
<script>${REPORT_SCRIPT}</script></body></html>\n`;
}
