import type { Sample } from "../analysis/message-set.ts";
import { judgeBinding } from "../engine/binding-verdict.ts";
import { envelopeOf, type Router, type Visit } from "../engine/router.ts";
import { alternateOf, type Binding, DEFAULT_EXCHANGE } from "../engine/topology.ts";
import { routeText } from "../messages/grading-reasons.ts";
import type { Text } from "../messages/text.ts";
import { describeVerdict } from "../messages/verdict.ts";

export interface Way {
  reaches: boolean;
  why: Text;
  /** How far the nearest binding is from matching, if one was tried. */
  distance?: number;
}

/** Why a message reaches some queue, or else how it misses the nearest. */
export function whyRoutedAtAll(router: Router, from: string, sample: Sample): Way | undefined {
  const rank = ({ reaches, distance = Number.MAX_SAFE_INTEGER }: Way): number => (reaches ? -1 : distance);
  const ways = router.topology().queues.map(({ name }) => whyRouted(router, from, sample, name));
  return ways.sort((a, b) => rank(a) - rank(b))[0];
}

/** Whether a message reaches a queue, with the binding and the word that decide it. */
export function whyRouted(router: Router, from: string, sample: Sample, queue: string): Way {
  const trace: Visit[] = [];
  const reaches = router.route(from, envelopeOf(sample.key, sample.headers), trace).includes(queue);
  const visits = new Map(trace.map((visit) => [visit.exchange.name, visit]));
  const judged = (binding: Binding): { distance: number; why: Text } => {
    const type = router.exchange(binding.source)?.type ?? "";
    const verdict = judgeBinding(type, binding, sample);
    return {
      distance: verdict.distance,
      why: routeText.binding(binding, type, verdict.matches, describeVerdict(verdict)),
    };
  };
  if (!router.exchange(from)) return { reaches, why: routeText.noExchange(from) };
  if (from === DEFAULT_EXCHANGE) return { reaches, why: routeText.defaultExchange };
  if (reaches) {
    const taken = trace
      .flatMap(({ matched }) => matched)
      .find(({ to, destination }) => to === "queue" && destination === queue) as Binding;
    const diverted = trace.find(({ alternate }) => alternate === taken.source);
    const { why } = judged(taken);
    return { reaches, why: diverted ? routeText.diverted(diverted.exchange.name, taken.source, why) : why };
  }

  // Walks back from the queue to the first exchanges that the message did come to.
  const { bindings, exchanges } = router.topology();
  const places = new Set([`queue ${queue}`]);
  for (const place of places) {
    const inward = bindings.filter(({ to, destination }) => `${to} ${destination}` === place);
    const [nearest] = inward
      .filter(({ source }) => visits.has(source))
      .map(judged)
      .sort((a, b) => a.distance - b.distance);
    if (nearest) return { reaches, ...nearest };
    for (const { source } of inward) places.add(`exchange ${source}`);
    for (const exchange of exchanges.filter((each) => `exchange ${alternateOf(each)}` === place)) {
      const [taken] = visits.get(exchange.name)?.matched ?? [];
      if (taken) return { reaches, why: routeText.notDiverted(judged(taken).why) };
      places.add(`exchange ${exchange.name}`);
    }
  }
  return { reaches, why: routeText.noWay(from, queue) };
}
