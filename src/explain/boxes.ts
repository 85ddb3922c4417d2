import { BUILT_IN_EXCHANGES, type ResourceKind, type Topology } from "../engine/topology.ts";
import { diagramText } from "../messages/journey.ts";
import type { Lang } from "../messages/text.ts";
import type { Journey } from "./journey.ts";
import { exchangeName, visible } from "./labels.ts";

export type State = "taken" | "missed" | "idle";

export interface Box {
  id: string;
  kind: ResourceKind | "message" | "end" | "note";
  lines: string[];
  state: State;
}

export const COLOURS: Record<State, { fill: string; line: string; text: string }> = {
  taken: { fill: "#e8f5e9", line: "#2e7d32", text: "#1b5e20" },
  missed: { fill: "#ffebee", line: "#c62828", text: "#b71c1c" },
  idle: { fill: "#f5f5f5", line: "#8a8a8a", text: "#424242" },
};

/** One box for each name. Ids are counted, so that no name has to be valid as one. */
export class Boxes {
  private readonly known = { exchange: new Map<string, Box>(), queue: new Map<string, Box>() };
  private readonly types: Map<string, string>;
  private readonly reached: Record<ResourceKind, Set<string>>;
  private readonly topology: Topology;
  private readonly lang: Lang;
  private count = 0;

  constructor(topology: Topology, journey: Journey | undefined, lang: Lang) {
    this.types = new Map([...BUILT_IN_EXCHANGES, ...topology.exchanges].map(({ name, type }) => [name, type]));
    this.reached = {
      exchange: new Set(journey?.hops.map(({ exchange }) => exchange.name)),
      queue: new Set(journey?.queues),
    };
    this.topology = topology;
    this.lang = lang;
  }

  typeOf(exchange: string): string | undefined {
    return this.types.get(exchange);
  }

  add(kind: Box["kind"], lines: string[], state: State): Box {
    return { id: `n${this.count++}`, kind, lines, state };
  }

  of(kind: ResourceKind, name: string): Box {
    const box = this.known[kind].get(name) ?? this.create(kind, name);
    this.known[kind].set(name, box);
    return box;
  }

  declared(): Box[] {
    const { exchanges, queues } = this.topology;
    return [
      ...exchanges.map(({ name }) => this.of("exchange", name)),
      ...queues.map(({ name }) => this.of("queue", name)),
    ];
  }

  private create(kind: ResourceKind, name: string): Box {
    const state = this.reached[kind].has(name) ? "taken" : "idle";
    if (kind === "queue") return this.add(kind, [visible(name)], state);
    const type = this.typeOf(name);
    const label = exchangeName(name, this.lang);
    return type
      ? this.add(kind, [label, visible(type)], state)
      : this.add(kind, [label, diagramText.missing[this.lang]], "missed");
  }
}
