import { Graph, layout } from "@dagrejs/dagre";
import width from "fast-string-width";
import { escapeMarkup } from "../files/markup.ts";
import { type Box, COLOURS } from "./boxes.ts";
import type { Diagram, Link } from "./diagram.ts";

/** Marks a file as one that keel drew, and so may draw again. */
export const SVG_SIGNATURE = 'data-generator="keel explain"';

// In a monospaced font the size of a text is known without a browser.
const FONT = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const FONT_SIZE = 13;
const CELL = 7.9;
const LINE = 18;
const PADDING = { x: 16, y: 9 };

interface Point {
  x: number;
  y: number;
}
type Area = Point & { width: number; height: number };

export function toSvg({ title, boxes, links }: Diagram): string {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 20, edgesep: 14, ranksep: 60, marginx: 16, marginy: 16 });
  for (const { id, lines } of boxes) {
    const { width, height } = sizeOf(lines);
    graph.setNode(id, { width: width + 2 * PADDING.x, height: height + 2 * PADDING.y });
  }
  for (const [index, { from, to, label }] of links.entries()) {
    graph.setEdge(from.id, to.id, { ...sizeOf([label]), labelpos: "c" }, String(index));
  }
  layout(graph);
  const placed = links.map((link, index) => ({ link, area: graph.edge(link.from.id, link.to.id, String(index)) }));
  const [w, h] = [graph.graph().width, graph.graph().height].map((size) => Math.ceil(Math.max(size || 0, 32)));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${SVG_SIGNATURE} role="img" width="${w}" height="${h}" viewBox="0 0 ${w} ${h}" font-family="${FONT}" font-size="${FONT_SIZE}" text-anchor="middle">`,
    `<title>${escapeMarkup(title)}</title>`,
    `<defs>${Object.entries(COLOURS)
      .map(([state, { line }]) => arrowhead(state, line))
      .join("")}</defs>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    // The path comes first among the links, and must lie on top.
    ...placed.toReversed().map(({ link, area }) => drawLink(link, area.points)),
    ...placed.filter(({ link }) => link.label).map(({ link, area }) => drawLabel(link, area)),
    ...boxes.map((box) => drawBox(box, graph.node(box.id))),
    "</svg>\n",
  ].join("\n");
}

function sizeOf(lines: string[]): { width: number; height: number } {
  return { width: Math.ceil(Math.max(...lines.map((line) => width(line))) * CELL) + 8, height: lines.length * LINE };
}

function at({ x, y }: Point): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

function arrowhead(id: string, fill: string): string {
  return `<marker id="${id}" markerUnits="userSpaceOnUse" markerWidth="11" markerHeight="10" refX="10" refY="5" orient="auto"><path d="M0,0L11,5L0,10z" fill="${fill}"/></marker>`;
}

function drawLink({ state, dashed }: Link, points: Point[]): string {
  // Level at every bend, so that a line runs straight through its label.
  const curves = points.slice(1).map((to, index) => {
    const from = points[index] as Point;
    const x = (from.x + to.x) / 2;
    return `C${at({ x, y: from.y })} ${at({ x, y: to.y })} ${at(to)}`;
  });
  const stroke = `stroke="${COLOURS[state].line}" stroke-width="${state === "taken" ? 2.5 : 1}"`;
  const dashes = dashed ? ' stroke-dasharray="6 4"' : "";
  return `<path d="M${at(points[0] as Point)}${curves.join("")}" fill="none" ${stroke}${dashes} marker-end="url(#${state})"/>`;
}

function drawLabel({ label, state }: Link, area: Area): string {
  return `<g>${rectangle(area, 'fill="#fff"')}${drawText([label], area, COLOURS[state].text)}</g>`;
}

function drawBox({ kind, lines, state }: Box, area: Area): string {
  const { fill, line, text } = COLOURS[state];
  const paint = `fill="${fill}" stroke="${line}" stroke-width="${state === "taken" ? 2.5 : 1}"`;
  const radius = kind === "message" || kind === "end" ? LINE : 2;
  const shape = kind === "exchange" ? hexagon(area, paint) : rectangle(area, `rx="${radius}" ${paint}`);
  return `<g class="${kind} ${state}">${shape}${drawText(lines, area, text)}</g>`;
}

function rectangle({ x, y, width, height }: Area, paint: string): string {
  return `<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" ${paint}/>`;
}

function hexagon({ x, y, width, height }: Area, paint: string): string {
  const [tip, side, rise] = [width / 2, width / 2 - 12, height / 2];
  return `<path d="M${x - tip},${y}L${x - side},${y - rise}H${x + side}L${x + tip},${y}L${x + side},${y + rise}H${x - side}z" ${paint}/>`;
}

function drawText(lines: string[], { x, y }: Point, fill: string): string {
  const top = y - ((lines.length - 1) * LINE) / 2 + FONT_SIZE / 3;
  const draw = (line: string, index: number): string =>
    `<text x="${x}" y="${(top + index * LINE).toFixed(1)}" fill="${fill}" xml:space="preserve">${escapeMarkup(line)}</text>`;
  return lines.map(draw).join("");
}
