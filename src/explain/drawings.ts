import type { Lang } from "../messages/text.ts";
import { diagramOf } from "./diagram.ts";
import type { Explanation } from "./explanation.ts";
import { toMermaid } from "./mermaid.ts";

export function mermaidOf({ topology, journey }: Explanation, lang: Lang): string[] {
  return toMermaid(diagramOf(topology, journey, lang));
}

export async function writeSvg(file: string, { topology, journey }: Explanation, lang: Lang): Promise<void> {
  const [{ SVG_SIGNATURE, toSvg }, { writeReport }] = await Promise.all([
    import("./svg.ts"),
    import("../files/write.ts"),
  ]);
  writeReport(file, toSvg(diagramOf(topology, journey, lang)), SVG_SIGNATURE);
}
