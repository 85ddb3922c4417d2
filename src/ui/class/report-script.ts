/** Runs in the browser. What students wrote enters the page only as text nodes. */
export const REPORT_SCRIPT = `
const page = document.documentElement;
const find = (selector) => document.querySelector(selector);
const blocks = (name) => [...document.querySelectorAll("script." + name)];
const parse = (script) => JSON.parse(script.textContent);
const words = parse(blocks("words")[0]);
const say = (text) => text[page.lang];
const make = (tag, className, ...children) => {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
};
const prose = (className, text) =>
  make("p", className, ...text.split(/\`([^\`\\s]+)\`/).map((part, index) => (index % 2 ? make("code", "", part) : part)));
const rows = blocks("index").flatMap(parse).map(([id, name, lab, standing, score, max, ideas], index) =>
  ({ id, name, lab, standing, score, max, ideas, index }));
const isAnonymous = () => page.classList.contains("anonymous");
const outOf = (score, max) => (score ?? "-") + (max === null ? "" : " / " + max);
const PAGE_ROWS = 100;
let shown = PAGE_ROWS;

function drawTable() {
  const terms = find("#search").value.toLowerCase().split(/\\s+/).filter(Boolean);
  const matches = (row) => {
    const who = isAnonymous() ? [] : [row.id, row.name];
    const text = [...who, say(words.standings[row.standing]), ...row.ideas.map((id) => say(words.ideas[id]))];
    return terms.every((term) => text.join(" ").toLowerCase().includes(term));
  };
  const found = terms.length > 0 ? rows.filter(matches) : [...rows];
  // The roster's order would tell who is who.
  if (isAnonymous()) found.sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
  find("tbody").replaceChildren(...found.slice(0, shown).map((row) => {
    const who = isAnonymous() ? ["••••", "••"] : [row.id, row.name];
    const cells = [...who, row.lab, outOf(row.score, row.max), say(words.standings[row.standing])];
    const line = make("tr", "", ...cells.map((cell) => make("td", "", cell)));
    line.tabIndex = 0;
    line.onclick = () => openSheet(row);
    line.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      openSheet(row);
    };
    return line;
  }));
  find("#count").textContent = found.length;
  find("#more").hidden = found.length <= shown;
  find("#search").placeholder = find("#search").ariaLabel = say(words.search);
}

function openSheet(row) {
  const { texts, details } = parse(blocks("details")[Math.floor(row.index / words.rowsPerBlock)]);
  const sheet = details[row.index % words.rowsPerBlock];
  const handMark = (mark) => mark && make("p", "note private", mark.comment ? say(words.comment) + mark.comment : say(words.byHand));
  const exercises = sheet.exercises.map((exercise) => {
    const [id, status, answer, zh, en] = exercise.slice(0, 5).map((index) => texts[index]);
    const [score, max, idea, byHand] = exercise.slice(5);
    const mark = make("b", status, say(words.statuses[status]), max > 0 && " " + outOf(score, max));
    return make("article", "",
      make("h3", "", say(words.titles[row.lab + "/" + id]) + " (" + id + ")", mark),
      answer && make("pre", "", answer),
      prose("", say({ zh, en })),
      idea && prose("note", say(words.diagnosis) + say(words.ideas[idea])),
      handMark(byHand));
  });
  const total = row.score === null ? say(words.standings[row.standing]) : outOf(row.score, row.max);
  find("#sheet").replaceChildren(make("div", "",
    make("h2", "", make("span", "private", row.id + " " + row.name + " · "), total),
    make("p", "private", make("small", "", sheet.file)),
    ...[sheet.why, ...sheet.notes].map((text) => text && prose("note private", say(text))),
    handMark(sheet.byHand),
    ...exercises));
  find("dialog").showModal();
  find("dialog").scrollTop = 0;
}

find("#hide").onclick = () => {
  find("#hide").ariaPressed = page.classList.toggle("anonymous");
  find("#search").value = "";
  drawTable();
};
find("#language").onclick = () => {
  page.lang = page.lang === "zh" ? "en" : "zh";
  drawTable();
};
find("#search").oninput = () => {
  shown = PAGE_ROWS;
  drawTable();
};
find("#more").onclick = () => {
  shown += 5 * PAGE_ROWS;
  drawTable();
};
drawTable();
`;
