import { type Box, COLOURS } from "./boxes.ts";
import type { Diagram, Link } from "./diagram.ts";

const SHAPES: Record<Box["kind"], [string, string]> = {
  message: ["([", "])"],
  exchange: ["{{", "}}"],
  queue: ["[", "]"],
  end: ["([", "])"],
  note: [">", "]"],
};

export function toMermaid({ boxes, links }: Diagram): string[] {
  const styles = Object.entries(COLOURS).flatMap(([state, { fill, line, text }]) => {
    const indexes = links.flatMap((link, index) => (link.state === state ? [index] : []));
    const stroke = `stroke:${line},stroke-width:${state === "taken" ? 3 : 1}px`;
    const boxStyle = `classDef ${state} fill:${fill},${stroke},color:${text}`;
    return indexes.length === 0 ? [boxStyle] : [boxStyle, `linkStyle ${indexes.join(",")} ${stroke}`];
  });
  return ["flowchart LR", ...[...boxes.map(boxLine), ...links.map(linkLine), ...styles].map((line) => `    ${line}`)];
}

function boxLine({ id, kind, lines, state }: Box): string {
  const [open, close] = SHAPES[kind];
  return `${id}${open}"${lines.map(asText).join("<br/>")}"${close}:::${state}`;
}

function linkLine({ from, to, label, dashed }: Link): string {
  return `${from.id} ${dashed ? "-.->" : "-->"}${label && `|"${asText(label)}"|`} ${to.id}`;
}

/** Mermaid reads HTML, Markdown, maths and icons even inside quotes, so punctuation goes as entity codes. */
function asText(text: string): string {
  return text.replace(
    /^[-.]|(?<=^\d+)\.(?= )|[^\p{L}\p{N} .,=✓✗-]|[ﬂ]/gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}
