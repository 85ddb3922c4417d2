import { Engine } from "../engine/engine.ts";
import { unmodelledArgument } from "../engine/queue-arguments.ts";
import type { Rules } from "../engine/rules.ts";
import { declarations, type Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Topology } from "../engine/topology.ts";
import { choosePart } from "../explain/choices.ts";
import type { Source } from "../explain/source.ts";
import { playText } from "../messages/play.ts";
import type { Text } from "../messages/text.ts";
import { locateHalt } from "../scenario/scenario.ts";
import { lastRescue } from "./saves.ts";
import { Session } from "./session.ts";

export interface Opening {
  title: string;
  session: Session;
  notes: Text[];
}

export function open(source: Source | undefined, rules: Rules): Opening {
  if (!source) {
    const kept = lastRescue();
    return { title: "", session: new Session([], rules), notes: kept ? [playText.earlier(kept)] : [] };
  }
  const part = choosePart(source, {});
  const title = [source.label, part.name].filter(Boolean).join(" ");
  if ("topology" in part) return { title, ...openTopology(part.topology, rules) };
  const others = source.parts.filter((other) => other !== part).map(({ name }) => name);
  try {
    const notes = others.length > 0 ? [playText.otherExperiments(others)] : [];
    return { title, session: new Session(part.scenario.steps, rules), notes };
  } catch (error) {
    throw locateHalt(error, part.scenario);
  }
}

/** A team's topology is worth playing with even where the engine cannot be all of it, as long as that is said. */
function openTopology(topology: Topology, rules: Rules): Omit<Opening, "title"> {
  const queues = topology.queues.map((queue) =>
    unmodelledArgument(queue.arguments) ? { ...queue, arguments: {} } : queue,
  );
  const simplified = queues.filter((queue, index) => queue !== topology.queues[index]).map(({ name }) => name);
  const engine = new Engine(rules);
  const reasons: string[] = [];
  const steps = declarations({ ...topology, queues }).filter((step) => {
    const reason = objectionTo(step, engine);
    if (reason) reasons.push(reason);
    return !reason;
  });
  const notes = [
    ...(simplified.length > 0 ? [playText.simplified(simplified.length, simplified[0] as string)] : []),
    ...(reasons.length > 0 ? [playText.leftOut(reasons.length, reasons[0] as string)] : []),
  ];
  return { session: new Session(steps, rules), notes };
}

function objectionTo(step: Step, engine: Engine): string | undefined {
  try {
    return engine.apply(step).find((event) => event.type === "refused")?.reason;
  } catch (error) {
    if (error instanceof Halt && error.obstacle.kind === "unmodelled") return error.obstacle.feature;
    throw error;
  }
}
