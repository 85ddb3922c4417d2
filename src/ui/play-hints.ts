import { describeFate } from "../explain/labels.ts";
import { screenText, USAGE } from "../messages/play-help.ts";
import type { Lang, Text } from "../messages/text.ts";
import { completions } from "../play/completion.ts";
import { asTyped, tokensOf } from "../play/line.ts";
import { consumersOf } from "../play/names.ts";
import type { Playground, Preview } from "../play/playground.ts";
import { commandNamed } from "../play/request.ts";
import { STEP_COMMANDS } from "../play/step-commands.ts";
import { mark } from "./comparison.ts";
import { colour, printable } from "./terminal.ts";

const SAMPLE_CONDITIONS: Record<string, string> = { topic: "order.*.error", direct: "error", headers: "type=report" };

/** The two lines under the prompt: what Enter would do, or how to go on. */
export function hintLines(playground: Playground, typed: string, preview: Preview | undefined, lang: Lang): string[] {
  if (typed.trim() === "") return [printable(nextStep(playground)[lang]), colour.dim(screenText.keys[lang])];
  const { begun, candidates } = completions(typed, playground.engine);
  const others = candidates.filter((word) => word !== begun).slice(0, 20);
  const choices = others.length > 0 ? printable(`Tab: ${others.join("  ")}`) : undefined;
  const { form, detail } = USAGE[commandNamed(tokensOf(typed)[0]) ?? "publish"];
  if (!preview?.isWhole) return [form[lang], colour.dim(choices ?? detail[lang])];
  const { journey } = preview;
  const { switches, options } = STEP_COMMANDS.publish;
  const mistaken = [...switches, ...options].find((name) => Object.hasOwn(journey.message.headers, name));
  return [
    `${mark(journey.fate === "queued")} ${screenText.onEnter[lang]}${printable(describeFate(journey)[lang])}`,
    mistaken ? screenText.notAnOption(mistaken)[lang] : colour.dim(choices ?? form[lang]),
  ];
}

function nextStep({ engine, exchange }: Playground): Text {
  const { next } = screenText;
  const { exchanges, queues, bindings } = engine.router.topology();
  const [queue] = queues;
  if (!queue) return exchanges.length === 0 ? next.exchange : next.queue;
  if (consumersOf(engine).some(({ held }) => held.length > 0)) return next.ack;
  if ([...engine.queues.byName.values()].some(({ backlog }) => backlog.length > 0)) return next.consume;
  if (bindings.length > 0 || exchange === "") return next.publish;
  const condition = SAMPLE_CONDITIONS[engine.router.exchange(exchange)?.type ?? ""] ?? "";
  return next.bind(asTyped(exchange), asTyped(queue.name), condition);
}
