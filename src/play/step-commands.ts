import type { Engine } from "../engine/engine.ts";
import { type Publish, publish, type Step } from "../engine/steps.ts";
import { type Binding, bindingIdentity, EXCHANGE_TYPES } from "../engine/topology.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";
import { type Grammar, type Line, numberIn, readDuration, switchIn } from "./line.ts";
import { existing, freshName, heldDelivery, takeResource } from "./names.ts";
import { withFullNames } from "./short-names.ts";

export interface Context {
  engine: Engine;
  steps: readonly Step[];
  /** Where a typed message is published. */
  exchange: string;
}

interface StepCommand extends Grammar {
  step(line: Line, context: Context): Step;
}

/** The commands that each add one step to the scenario. */
export const STEP_COMMANDS = {
  exchange: { words: [2, 2], table: true, switches: ["internal", "transient"], step: declareExchange },
  queue: { words: [1, 1], table: true, switches: ["transient"], step: declareQueue },
  bind: { words: [2, 4], table: true, step: (line, { engine }) => ({ verb: "bind", ...bindingOf(line, engine) }) },
  unbind: { words: [2, 4], table: true, step: unbind },
  delete: { words: [1, 2], step: remove },
  purge: {
    words: [0, 1],
    step: ({ words }, { engine }) => ({ verb: "purge", queue: existing(engine, "queue", words[0]) }),
  },
  publish: {
    words: [0, 1],
    table: true,
    switches: ["mandatory", "persistent"],
    options: ["body", "ttl", "priority"],
    step: messageOf,
  },
  consume: { words: [0, 2], switches: ["auto-ack"], options: ["prefetch"], step: consume },
  ack: {
    words: [0, 2],
    switches: ["multiple"],
    step: (line, { engine }) => ({ verb: "ack", ...settlementOf(line, engine) }),
  },
  nack: {
    words: [0, 2],
    switches: ["multiple", "requeue"],
    step: (line, { engine }) => ({
      verb: "nack",
      ...settlementOf(line, engine),
      requeue: switchIn(line, "requeue", true),
    }),
  },
  crash: {
    words: [0, 1],
    step: ({ words }, { engine }) => ({ verb: "crash", consumer: existing(engine, "consumer", words[0]) }),
  },
  wait: { words: [1, 2], step: ({ words }) => ({ verb: "wait", ms: readDuration(words.join(" ")) }) },
  restart: { words: [0, 0], step: () => ({ verb: "restart" }) },
} satisfies Record<string, StepCommand>;

function declareExchange(line: Line): Step {
  const [name = "", typed = ""] = line.words;
  const type = typed.toLowerCase();
  if (!EXCHANGE_TYPES.includes(type)) throw new InputError(playProblem.unknownType(typed, EXCHANGE_TYPES));
  const flags = { durable: !switchIn(line, "transient"), internal: switchIn(line, "internal") };
  return { verb: "exchange", name, type, ...flags, arguments: withFullNames("exchange", line.table) };
}

function declareQueue(line: Line): Step {
  const [name = ""] = line.words;
  return { verb: "queue", name, durable: !switchIn(line, "transient"), arguments: withFullNames("queue", line.table) };
}

function bindingOf({ words: [from, ...words], table }: Line, engine: Engine): Binding {
  const source = existing(engine, "exchange", from);
  const { kind, name, rest } = takeResource(engine, words);
  const [key = "", surplus] = rest;
  if (surplus !== undefined) throw new InputError(playProblem.surplus(surplus, "bind"));
  return { source, to: kind, destination: name, key, arguments: table };
}

/** The only binding between two ends need not be spelled out. */
function unbind(line: Line, { engine }: Context): Step {
  const typed = bindingOf(line, engine);
  const between = engine.router
    .bindingsFrom(typed.source)
    .filter(({ to, destination }) => to === typed.to && destination === typed.destination);
  const isBare = typed.key === "" && Object.keys(typed.arguments).length === 0;
  const binding = between.find(
    (each) => (isBare && between.length === 1) || bindingIdentity(each) === bindingIdentity(typed),
  );
  if (!binding) throw new InputError(playProblem.noBinding);
  return { verb: "unbind", ...binding };
}

function remove({ words }: Line, { engine }: Context): Step {
  const { kind, name, rest } = takeResource(engine, words);
  if (rest[0] !== undefined) throw new InputError(playProblem.surplus(rest[0], "delete"));
  return { verb: "delete", kind, name };
}

/** An ack names a message by its body, so each gets a body of its own. */
function messageOf(line: Line, { steps, exchange }: Context): Publish {
  const bodies = steps.flatMap((step) => (step.verb === "publish" ? [step.body] : []));
  const ttl = line.options.get("ttl");
  return publish({
    exchange,
    key: line.words[0] ?? "",
    body: line.options.get("body") ?? freshName("m", new Set(bodies), bodies.length + 1),
    headers: line.table,
    mandatory: switchIn(line, "mandatory"),
    persistent: switchIn(line, "persistent"),
    priority: numberIn(line, "priority"),
    expiration: ttl === undefined ? undefined : readDuration(ttl),
  });
}

function consume(line: Line, { engine, steps }: Context): Step {
  const [queue, name] = line.words;
  const used = new Set(steps.flatMap((step) => (step.verb === "consume" ? [step.consumer] : [])));
  return {
    verb: "consume",
    consumer: name ?? freshName("c", used),
    queue: existing(engine, "queue", queue),
    prefetch: numberIn(line, "prefetch") ?? 0,
    auto_ack: switchIn(line, "auto-ack"),
  };
}

function settlementOf(line: Line, engine: Engine): { consumer: string; body: string; multiple: boolean } {
  return { ...heldDelivery(engine, line.words), multiple: switchIn(line, "multiple") };
}
