import { judgeClaim } from "../contract/promises.ts";
import { DEFAULT_STEPS, Questions } from "../contract/questions.ts";
import { Routing as VhostRouting } from "../contract/routing.ts";
import { readSources } from "../contract/sources.ts";
import { envelopeOf, type Visit } from "../engine/router.ts";
import type { Table } from "../engine/values.ts";
import { inputText } from "../messages/contract-input.ts";
import { InputError } from "../messages/errors.ts";
import { type RulesOption, rulesOf } from "./scenario.ts";

export interface RoutingOptions extends RulesOption {
  /** Needed when the source holds several. */
  vhost?: string;
}

/** About the messages published to `from` whose key matches `every` (by default, all) and that carry `headers`. */
export type RoutingPromise = { from: string; every?: string; headers?: Table } & (
  | { reaches: string }
  | { neverReaches: string }
  | { neverDropped: true }
);

export interface Proof {
  status: "proved" | "broken" | "undecided";
  /** A shortest message that breaks the promise. */
  counterexample?: { key: string; headers: Table };
  remark?: string;
}

export interface Routing {
  /** The queues that get a copy. Throws if the exchange is missing, or the way leads through one that is not modelled. */
  route(exchange: string, key: string, headers?: Table): string[];
  /** Decides a promise over all keys and headers. */
  prove(promise: RoutingPromise): Proof;
}

/** Reads whatever `keel contract` reads. */
export async function loadRouting(source: string, options: RoutingOptions = {}): Promise<Routing> {
  const [{ label, vhosts, version }] = await readSources(source, undefined, options.vhost);
  const [vhost] = vhosts;
  if (!vhost || vhosts.length > 1) {
    const names = vhosts.map(({ name = "" }) => name);
    throw new InputError(inputText.whichVhost(label, names), { file: label });
  }
  const routing = new VhostRouting(vhost, rulesOf(options.rabbitmq ?? version));
  const isUnsure = ({ exchange: { name, type } }: Visit): boolean =>
    routing.typeOf(name) !== type || vhost.guessed.has(name) || vhost.unsure.exchanges.has(name);
  return {
    route(exchange, key, headers) {
      const visits: Visit[] = [];
      const queues = routing.router.route(exchange, envelopeOf(key, headers), visits);
      const unsure = visits.find(isUnsure)?.exchange.name;
      if (visits.length === 0) throw new RangeError(`${label} has no exchange '${exchange}'`);
      if (unsure !== undefined) throw new RangeError(`keel cannot tell how the exchange '${unsure}' routes`);
      return queues;
    },
    prove({ from, every = "#", headers = {}, ...what }) {
      const about = { from, every, headers, line: 0 };
      const claim =
        "reaches" in what
          ? ({ ...about, kind: "reaches", queue: what.reaches } as const)
          : "neverReaches" in what
            ? ({ ...about, kind: "never-reaches", queue: what.neverReaches } as const)
            : what.neverDropped && ({ ...about, kind: "never-dropped" } as const);
      if (!claim) throw new TypeError("A promise needs reaches, neverReaches or neverDropped");
      const { remark, ...verdict } = judgeClaim(claim, routing, new Questions(DEFAULT_STEPS, 0));
      return remark ? { ...verdict, remark: remark.en } : verdict;
    },
  };
}
