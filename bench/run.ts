import { cpus } from "node:os";
import type { Row } from "./measure.ts";

const ALL = ["startup", "topic", "design", "lab-start", "labs", "grading", "contract", "explain"];

function figure(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });
}

function judge({ value, unit, beside, goal }: Row): string {
  if (!goal) return "";
  const judged = value / (beside?.value ?? 1);
  const [sign, bound, met] =
    "atMost" in goal ? ["≤", goal.atMost, judged <= goal.atMost] : ["≥", goal.atLeast, judged >= goal.atLeast];
  return `${sign} ${bound}${beside ? "×" : ` ${unit}`}: ${met ? "met" : "**missed**"}`;
}

function cellsOf(row: Row): string[] {
  const { what, value, unit, beside } = row;
  const comparison = beside
    ? [`${beside.what}: ${figure(beside.value)} ${unit}`, `${figure(value / beside.value)}×`]
    : ["", ""];
  return [what, `${figure(value)} ${unit}`, ...comparison, judge(row)];
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}\n`);
console.log("| what | keel | beside | ratio | goal |\n| --- | --- | --- | --- | --- |");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const { default: measure }: { default: () => Promise<Row[]> } = await import(`./${name}.ts`);
  for (const row of await measure()) console.log(`| ${cellsOf(row).join(" | ")} |`);
}
