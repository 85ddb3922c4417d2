import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import { MAX_LINKS } from "../../src/explain/diagram.ts";
import { keel, scratch } from "../support/cli.ts";
import { describeWith, onPath } from "../support/needs.ts";

const AWKWARD = join(import.meta.dirname, "awkward-names.yaml");

test("Mermaid marks the path, and no name brings punctuation of its own", async () => {
  const { stdout } = await keel(["explain", AWKWARD, "--mermaid"]);
  expect(stdout).toMatch(/^flowchart LR\n/);
  expect(stdout).toMatch(/n\d+\{\{"订单交换机<br\/>topic"\}\}:::taken/);
  expect(stdout).toContain('-->|"✗ 订单.#42;.错误"|');
  const labels = stdout.match(/"[^"]*"/g).map((label) => label.replace(/#\d+;|<br\/>|"/g, ""));
  expect(labels.join("")).not.toMatch(/[<>&`$%|#*_:[\]\\]/);
});

test("a large topology is cut down to the path and the nearest misses", async () => {
  const bindings = Array.from({ length: 1000 }, (_, n) => ({
    source: "x",
    destination: `q${n}`,
    destination_type: "queue",
    routing_key: `k.${n}`,
  }));
  const cwd = scratch({ "b.json": JSON.stringify(bindings) });
  const { stdout } = await keel(["explain", "b.json", "k.999", "--mermaid", "--lang", "en"], { cwd });
  expect(stdout.match(/-->/g)).toHaveLength(MAX_LINKS);
  expect(stdout).toContain('["q999"]:::taken');
  expect(stdout).toContain("901 more links");
});

describeWith("chromium", "the SVG in a browser", () => {
  test("names stay text and fit their boxes, and drawing again replaces the file", async () => {
    const file = join(scratch(), "path.svg");
    await keel(["explain", "a.*", "a.b", "--svg", file]);
    expect(readFileSync(file, "utf8")).toContain("✓ a.*");
    await keel(["explain", AWKWARD, "--svg", file]);
    const browser = await chromium.launch({ executablePath: onPath("chromium", "chromium-browser", "google-chrome") });
    try {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(file).href);
      expect(await page.locator("script, parsererror").count()).toBe(0);
      expect(await page.locator(".queue.idle text").allTextContents()).toContain(
        "</text><script>alert(1)</script>&amp;",
      );
      expect(await page.locator(".queue.taken").count()).toBe(2);
      const overflowing = await page.$$eval("g > text", (texts) =>
        texts
          .filter((text) => text.getBBox().width > text.parentNode.firstChild.getBBox().width)
          .map((text) => text.textContent),
      );
      expect(overflowing).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
