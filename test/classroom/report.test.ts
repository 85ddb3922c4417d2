import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { solvedSheet } from "../../src/grading/write.ts";
import { scratch } from "../support/cli.ts";
import { describeWith, onPath } from "../support/needs.ts";
import { grader, prose, realisticSheet, rosterCsv, student } from "./students.ts";
import { grade } from "./support.ts";

const MARKUP = '</script><img src=x onerror="document.title=1"><!--';

describeWith("chromium", "report.html", () => {
  const everyone = Array.from({ length: 230 }, (_none, index) => student(index));
  const last = { student: "20269999", name: "<i>Eve</i>" };
  const problems = [];
  let [browser, page, results, out] = [];
  const open = (name) => page.goto(pathToFileURL(join(out, name)).href);
  const visibleText = () => page.locator("body").innerText();

  beforeAll(async () => {
    const cwd = scratch({
      "r.csv": rosterCsv([...everyone, last]),
      ...Object.fromEntries(everyone.slice(2).map((who) => [`in/${who.student}.yaml`, realisticSheet(who)])),
      [`in/20260001-${everyone[0].name}.docx`]: "x",
      "in/eve.yaml": solvedSheet(grader, last, "zh", { [prose[0].id]: MARKUP }),
    });
    results = await grade(cwd, ["in", "--roster", "r.csv", "--out", "out"]);
    out = join(cwd, "out");
    browser = await chromium.launch({ executablePath: onPath("chromium", "chromium-browser", "google-chrome") });
    page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().endsWith(".html") || problems.push(request.url()));
  }, 120_000);
  beforeEach(() => open("report.html"));
  afterAll(() => browser?.close());

  test("shows the distribution and what to teach again, in both languages", async () => {
    const holders = new Map();
    for (const { exercises } of results.submissions) {
      for (const id of new Set(exercises.flatMap(({ diagnosis }) => diagnosis?.id ?? [])))
        holders.set(id, (holders.get(id) ?? 0) + 1);
    }
    const [commonest] = results.labs[0].misconceptions;
    expect(commonest.students).toBe(Math.max(...holders.values()));
    expect(await page.locator(".ideas li").first().innerText()).toContain(
      `keel lab ${commonest.lab} --only ${commonest.experiment}`,
    );
    const bars = await page.locator(".histogram b").allTextContents();
    expect(bars.reduce((sum, count) => sum + Number(count), 0)).toBe(229);
    expect(await visibleText()).toContain("Most common misconceptions");
    await page.click("#language");
    expect(await visibleText()).toContain("最常见的误解");
    expect(await visibleText()).not.toContain("Most common misconceptions");
  });

  test("finds a student and opens their answers, which stay text", async () => {
    await page.fill("#search", "20269999");
    expect(await page.locator("tbody tr").allInnerTexts()).toEqual([expect.stringContaining("<i>Eve</i>")]);
    await page.locator("tbody tr").press("Enter");
    expect(await page.locator("dialog").innerText()).toContain(MARKUP);
    await open("feedback/20269999-_i_Eve_i_.html");
    expect(await visibleText()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect(problems).toEqual([]);
  });

  test("hides every name and number at a click", async () => {
    const names = new RegExp(`2026\\d{4}|${everyone.map(({ name }) => name).join("|")}`);
    expect(await page.locator("#attention").innerText()).toMatch(names);
    await page.click("#hide");
    await page.locator("tbody tr").nth(5).click();
    expect(await page.locator("dialog article").count()).toBe(grader.exercises.length);
    expect(await visibleText()).not.toMatch(names);
  });
});
