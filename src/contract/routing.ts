import type { Budget } from "../analysis/budget.ts";
import { Flows } from "../analysis/flows.ts";
import type { MessageSet, Sample } from "../analysis/message-set.ts";
import { Reach } from "../analysis/reach.ts";
import { checkBind } from "../engine/checks.ts";
import { envelopeOf, Router } from "../engine/router.ts";
import type { Rules } from "../engine/rules.ts";
import { Refusal } from "../engine/stops.ts";
import { type Binding, EXCHANGE_TYPES, type Exchange, type Queue } from "../engine/topology.ts";
import { doubtText } from "../messages/contract-report.ts";
import { groupBy } from "./lists.ts";
import { Doubt } from "./questions.ts";
import type { Vhost } from "./vhost.ts";

/** One vhost's routing. A question that depends on something keel cannot be sure of throws a `Doubt`. */
export class Routing extends Flows {
  readonly vhost: Vhost;
  readonly rules: Rules;
  private readonly unmodelled = new Map<string, string>();
  private readonly reaches = new Map<string, Reach>();
  private readonly deadLetterExchanges: Set<string | undefined>;
  private readonly leaks: boolean;

  constructor(vhost: Vhost, rules: Rules) {
    const { exchanges, queues, bindings } = vhost.topology;
    // No answer rests on the stand-in type: it only lets the engine replay a message that also passes there.
    const standIn = (exchange: Exchange): Exchange =>
      isModelled(exchange) ? exchange : { ...exchange, type: "fanout" };
    super(new Router({ exchanges: exchanges.map(standIn), queues, bindings }, rules));
    this.vhost = vhost;
    this.rules = rules;
    for (const exchange of exchanges) if (!isModelled(exchange)) this.unmodelled.set(exchange.name, exchange.type);
    this.deadLetterExchanges = new Set(queues.map(deadLetterExchangeOf));
    this.leaks =
      rules.leaksEmptyTopicKey && bindings.some(({ source, key }) => key === "" && this.typeOf(source) === "topic");
  }

  typeOf(exchange: string): string | undefined {
    return this.unmodelled.get(exchange) ?? this.router.exchange(exchange)?.type;
  }

  /** A binding with a missing end is no part of the routing. */
  holds({ source, to, destination }: Binding): boolean {
    return this.router.exchange(source) !== undefined && this.router[to](destination) !== undefined;
  }

  /** By source. */
  bindingsNotIn(other: Routing): Map<string, Binding[]> {
    const only: Binding[] = [];
    this.vhost.byIdentity.forEach((binding, identity) => {
      if (!(other.vhost.byIdentity.has(identity) && other.holds(binding)) && this.holds(binding)) only.push(binding);
    });
    return groupBy(only, ({ source }) => source);
  }

  isOpenToClients(exchange: string): boolean {
    return this.router.exchange(exchange)?.internal === false;
  }

  /** The broker itself publishes dead letters, logs and events, and `internal` does not stop it. */
  isFedByBroker(exchange: string): boolean {
    return (
      this.router.exchange(exchange) !== undefined && (this.deadLetterExchanges.has(exchange) || isSystem(exchange))
    );
  }

  from(start: string, budget: Budget): Reach {
    const known = this.reaches.get(start);
    if (known) return known;
    const reach = new Reach(this, start, budget);
    for (const name of reach.exchanges.keys()) {
      if (this.vhost.unsure.exchanges.has(name)) throw new Doubt(doubtText.policy(name));
      if (this.leaks && this.typeOf(name) === "topic") throw new Doubt(doubtText.emptyKeyBug);
    }
    this.reaches.set(start, reach);
    return reach;
  }

  /** The first exchange on the way whose type nothing states. */
  guessFrom(start: string, budget: Budget): Exchange | undefined {
    if (this.vhost.guessed.size === 0) return undefined;
    const name = [...this.from(start, budget).exchanges.keys()].find((each) => this.vhost.guessed.has(each));
    return name === undefined ? undefined : this.router.exchange(name);
  }

  override takenByAny(source: string, bindings: readonly Binding[]): MessageSet {
    const type = this.unmodelled.get(source);
    if (type !== undefined) throw new Doubt(doubtText.plugin(source, type));
    for (const binding of bindings) {
      if (refusalOf(() => checkBind(binding, this.router, this.rules))) {
        throw new Doubt(doubtText.refused(binding, this.rules.version));
      }
    }
    return super.takenByAny(source, bindings);
  }

  /** The engine's own answer for one message. */
  deliver(exchange: string, { key, headers }: Sample): string[] {
    return this.router.route(exchange, envelopeOf(key, headers));
  }
}

export function isModelled({ type }: Exchange): boolean {
  return EXCHANGE_TYPES.includes(type);
}

/** Exchanges that a broker's settings and plugins create, and that no definitions file needs to declare. */
export function isSystem(exchange: string): boolean {
  return exchange.startsWith("amq.rabbitmq.");
}

export function deadLetterExchangeOf(queue: Queue): string | undefined {
  const name = queue.arguments["x-dead-letter-exchange"];
  return typeof name === "string" ? name : undefined;
}

export function refusalOf(check: () => void): Refusal | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
