import type { Router } from "../engine/router.ts";
import { Halt } from "../engine/stops.ts";
import { alternateOf, type Binding, type ResourceKind } from "../engine/topology.ts";
import { anyOf, EVERYTHING, headersMatch, keyEquals, keyMatches, type MessageSet, not } from "./message-set.ts";

/** The messages that one binding of an exchange of this type takes. */
export function takenBy(type: string, binding: Pick<Binding, "key" | "arguments">): MessageSet {
  if (type === "direct") return keyEquals(binding.key);
  if (type === "topic") return keyMatches(binding.key);
  if (type === "headers") return headersMatch(binding.arguments);
  if (type === "fanout") return EVERYTHING;
  throw new Halt({ kind: "unmodelled", feature: `type: ${type}` });
}

/** Everything that leads from one exchange straight to one destination. */
export interface Link {
  source: string;
  bindings: Binding[];
  /** Whether the destination is also the source's alternate exchange. */
  alternate: boolean;
  passed?: MessageSet;
}

type Links = Record<ResourceKind, Map<string, Link>>;

/** A router's bindings as a graph, worked out as it is asked for. The router must not change meanwhile. */
export class Flows {
  readonly router: Router;
  private readonly links = new Map<string, Links>();
  private readonly queueLinks = new Map<string, Link[]>();
  private readonly unmatched = new Map<string, MessageSet>();

  constructor(router: Router) {
    this.router = router;
  }

  /** By destination. An alternate exchange may not exist. */
  linksFrom(source: string): Links {
    const known = this.links.get(source);
    if (known) return known;
    const links: Links = { queue: new Map(), exchange: new Map() };
    const linkTo = (to: ResourceKind, destination: string): Link => {
      let link = links[to].get(destination);
      if (link) return link;
      link = { source, bindings: [], alternate: false, passed: undefined };
      links[to].set(destination, link);
      if (to === "queue" && !this.queueLinks.get(destination)?.push(link)) this.queueLinks.set(destination, [link]);
      return link;
    };
    for (const binding of this.router.bindingsFrom(source))
      linkTo(binding.to, binding.destination).bindings.push(binding);
    const exchange = this.router.exchange(source);
    const alternate = exchange && alternateOf(exchange);
    if (alternate !== undefined) linkTo("exchange", alternate).alternate = true;
    this.links.set(source, links);
    return links;
  }

  /** The links to a queue from those exchanges that `linksFrom` was asked about. */
  linksInto(queue: string): readonly Link[] {
    return this.queueLinks.get(queue) ?? [];
  }

  /** Of the messages at a link's source, those that take it. */
  passedBy(link: Link): MessageSet {
    const { source, bindings, alternate } = link;
    link.passed ??= anyOf([this.takenByAny(source, bindings), ...(alternate ? [this.unmatchedAt(source)] : [])]);
    return link.passed;
  }

  takenByAny(source: string, bindings: readonly Binding[]): MessageSet {
    const type = this.router.exchange(source)?.type ?? "";
    return anyOf(bindings.map((binding) => takenBy(type, binding)));
  }

  unmatchedAt(source: string): MessageSet {
    const set = this.unmatched.get(source) ?? not(this.takenByAny(source, this.router.bindingsFrom(source)));
    this.unmatched.set(source, set);
    return set;
  }
}
