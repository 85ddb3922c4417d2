import { alternateOf, bindingIdentity, type Topology } from "../engine/topology.ts";
import { diagramText, journeyText } from "../messages/journey.ts";
import type { Lang } from "../messages/text.ts";
import { type Box, Boxes, type State } from "./boxes.ts";
import { type Journey, nearestFirst } from "./journey.ts";
import { conditionLabel, messageLabels } from "./labels.ts";

/** Past this a picture is unreadable and slow to lay out. The path and the nearest misses are kept. */
export const MAX_LINKS = 100;

export interface Link {
  from: Box;
  to: Box;
  label: string;
  state: State;
  /** An alternate or dead-letter exchange, or the way out. */
  dashed: boolean;
}

/** What Mermaid and SVG both draw. */
export interface Diagram {
  title: string;
  boxes: Box[];
  links: Link[];
}

export function diagramOf(topology: Topology, journey: Journey | undefined, lang: Lang): Diagram {
  const boxes = new Boxes(topology, journey, lang);
  const ranked = [...pathLinks(boxes, journey, lang), ...topologyLinks(boxes, topology, journey, lang)];
  const links = ranked.slice(0, MAX_LINKS);
  const drawn = new Set(links.flatMap(({ from, to }) => [from, to]));
  if (ranked.length > links.length) {
    drawn.add(boxes.add("note", [diagramText.leftOut(ranked.length - links.length)[lang]], "idle"));
  } else {
    for (const box of boxes.declared().slice(0, 2 * MAX_LINKS)) drawn.add(box);
  }
  return { title: diagramText.title[lang], boxes: [...drawn], links };
}

function pathLinks(boxes: Boxes, journey: Journey | undefined, lang: Lang): Link[] {
  if (!journey) return [];
  const { message, fate, hops } = journey;
  const start = boxes.add("message", [journeyText.message[lang], ...messageLabels(message)], "taken");
  const entry = boxes.of("exchange", message.exchange);
  const links: Link[] = [{ from: start, to: entry, label: "publish", state: "taken", dashed: false }];
  if (fate === "queued") return links;
  const end = boxes.add("end", [diagramText.ends[fate][lang]], "missed");
  const last = boxes.of("exchange", hops.at(-1)?.exchange.name ?? message.exchange);
  return [...links, { from: last, to: end, label: "", state: "missed", dashed: true }];
}

/** In the order in which they deserve room. */
function topologyLinks(boxes: Boxes, topology: Topology, journey: Journey | undefined, lang: Lang): Link[] {
  const hops = journey?.hops ?? [];
  // The default exchange has a binding for every queue, and only a matching one is of interest.
  const attempts = hops.flatMap(({ exchange, attempts }) =>
    attempts.filter(({ verdict }) => exchange.name !== "" || verdict.matches),
  );
  const tried = new Set(attempts.map(({ binding }) => bindingIdentity(binding)));
  const bindings = [
    ...nearestFirst(attempts).map(({ binding, verdict }) => [binding, verdict.matches ? "taken" : "missed"] as const),
    ...topology.bindings.filter((each) => !tried.has(bindingIdentity(each))).map((each) => [each, "idle"] as const),
  ];
  const links = bindings.map(([binding, state]): Link => {
    const label = conditionLabel(boxes.typeOf(binding.source), binding, lang);
    const [from, to] = [boxes.of("exchange", binding.source), boxes.of(binding.to, binding.destination)];
    return { from, to, label: `${{ taken: "✓ ", missed: "✗ ", idle: "" }[state]}${label}`, state, dashed: false };
  });
  const diverted = new Set(hops.filter(({ alternate }) => alternate).map(({ exchange }) => exchange.name));
  for (const exchange of topology.exchanges) {
    const alternate = alternateOf(exchange);
    if (alternate === undefined) continue;
    const [from, to] = [boxes.of("exchange", exchange.name), boxes.of("exchange", alternate)];
    links.push({
      from,
      to,
      label: "alternate-exchange",
      state: diverted.has(exchange.name) ? "taken" : "idle",
      dashed: true,
    });
  }
  for (const queue of topology.queues) {
    const target = queue.arguments["x-dead-letter-exchange"];
    if (typeof target !== "string") continue;
    const [from, to] = [boxes.of("queue", queue.name), boxes.of("exchange", target)];
    links.push({ from, to, label: diagramText.deadLetters[lang], state: "idle", dashed: true });
  }
  return (["taken", "missed", "idle"] as const).flatMap((state) => links.filter((link) => link.state === state));
}
