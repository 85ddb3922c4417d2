import type { Attention } from "../../classroom/record.ts";
import type { ExerciseFigures, LabFigures } from "../../classroom/statistics.ts";
import { escapeMarkup } from "../../files/markup.ts";
import { CONCERNS } from "../../messages/attention.ts";
import { STATUS_NAMES } from "../../messages/check.ts";
import { classText, STANDINGS } from "../../messages/classroom.ts";
import { reportText } from "../../messages/report.ts";
import { LANGS, type Text } from "../../messages/text.ts";
import { byKind, experimentCommand, proseHtml, whoIs } from "./wording.ts";

const MISCONCEPTIONS_SHOWN = 5;
const ITEMS_SHOWN = 500;
const BAR_PARTS = ["correct", "partial", "wrong", "invalid", "blank"] as const;

/** The page holds both languages, and its style sheet hides one. */
export function both(text: Text): string {
  return LANGS.map((lang) => `<span lang="${lang}">${proseHtml(text[lang])}</span>`).join("");
}

export function labSection(lab: LabFigures): string {
  const outOf = (score: number | null): string => `${score ?? "-"}<small> / ${lab.max}</small>`;
  const unscored = (["waiting", "withheld", "unreadable", "missing"] as const).filter(
    (standing) => lab.standings[standing],
  );
  const tiles: [string | number | undefined, Text][] = [
    [lab.scored, reportText.scored],
    [outOf(lab.mean), reportText.mean],
    [outOf(lab.median), reportText.median],
    ...unscored.map((standing): [number | undefined, Text] => [lab.standings[standing], STANDINGS[standing]]),
  ];
  return `<section><h2>${both(classText.lab(lab.id))} · ${both(lab.title)}</h2>
<div class="tiles">${tiles.map(([figure, label]) => `<div class="card"><b>${figure}</b>${both(label)}</div>`).join("")}</div>
<div class="charts"><div class="card"><h3>${both(reportText.misconceptions)}</h3>${misconceptions(lab)}</div>
<div class="card spread"><h3>${both(reportText.distribution)}</h3>${histogram(lab.tenths)}</div>
<div class="card wide"><h3>${both(reportText.difficulty)}</h3>${difficulty(lab.exercises)}</div></div></section>\n`;
}

function misconceptions({ misconceptions: all, exercises: [first] }: LabFigures): string {
  if (all.length === 0) return `<p>${both(reportText.noMisconceptions)}</p>`;
  const sheets = Object.values(first?.statuses ?? {}).reduce((sum, count) => sum + count, 0);
  const items = all.slice(0, MISCONCEPTIONS_SHOWN).map((each) => {
    const share = `<b>${Math.round((100 * each.students) / sheets) || "&lt;1"}%</b><small>${each.students} / ${sheets}</small>`;
    const command = `<small>${both(classText.showAgain)}<code>${escapeMarkup(experimentCommand(each))}</code></small>`;
    return `<li><div>${share}</div><div><p>${both(each.text)}</p>${command}</div></li>`;
  });
  return `<ol class="ideas">${items.join("")}</ol>`;
}

function histogram(tenths: number[]): string {
  const tallest = Math.max(1, ...tenths);
  const bars = tenths.map((count, tenth) => {
    const bar = `<i style="height:${((100 * count) / tallest).toFixed(1)}%"><b>${count || ""}</b></i>`;
    return `<div>${bar}<small>${10 * tenth}–${tenth === 9 ? 100 : 10 * tenth + 9}</small></div>`;
  });
  return `<div class="histogram">${bars.join("")}</div><small class="axis">${both(reportText.axis)}</small>`;
}

function difficulty(exercises: ExerciseFigures[]): string {
  const scored = exercises.flatMap(({ earned, ...rest }) => (earned === null ? [] : { earned, ...rest }));
  const rows = scored
    .sort((a, b) => a.earned - b.earned)
    .map(({ id, title, earned, statuses }) => {
      const parts = BAR_PARTS.map(
        (status) => `<i class="${status}" style="flex:${statuses[status] ?? 0}" title="${statuses[status] ?? 0}"></i>`,
      );
      return `<div>${both(title)} <small>${escapeMarkup(id)}</small></div><div class="stack">${parts.join("")}</div><b>${Math.round(100 * earned)}%</b>`;
    });
  const legend = BAR_PARTS.map((status) => `<i class="${status}"></i>${both(STATUS_NAMES[status])}`);
  return `<div class="difficulty">${rows.join("")}</div><p class="legend">${legend.join("")}</p>`;
}

/** The items name students, so with names hidden only their counts remain. */
export function attentionSection(attention: Attention[]): string {
  const groups = byKind(attention).map(([kind, items]) => {
    const lines = items
      .slice(0, ITEMS_SHOWN)
      .map(
        (item) =>
          `<li><b>${escapeMarkup(whoIs(item))}</b> ${both(item.text)} <small>${escapeMarkup(item.file ?? "")}</small></li>`,
      );
    if (items.length > ITEMS_SHOWN) lines.push(`<li>${both(reportText.more(items.length - ITEMS_SHOWN))}</li>`);
    return `<details${items.length <= 10 ? " open" : ""}><summary>${both(CONCERNS[kind])} (${items.length})</summary><ul class="private">${lines.join("")}</ul></details>`;
  });
  return `<section id="attention"><h2>${both(classText.attention)}</h2><div class="card">${groups.join("\n") || both(reportText.allClear)}</div></section>\n`;
}
