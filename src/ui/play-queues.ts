import type { Stay } from "../engine/backlog.ts";
import type { ClassicQueue, Consumer } from "../engine/classic-queue.ts";
import { visible } from "../explain/labels.ts";
import { screenText } from "../messages/play-help.ts";
import { spellDuration } from "../play/line.ts";
import { argumentLabels } from "../play/short-names.ts";
import { mark } from "./comparison.ts";
import { widestShortCell } from "./hops.ts";
import { type Board, danglingNote } from "./play-exchanges.ts";
import { colour, pad, printable, width } from "./terminal.ts";

/** In the order of declaration if that fits in `rows`; otherwise the lit and the busy come first. */
export function queueLines(board: Board, rows: number, wanted: number): string[] {
  const lit = new Set(board.journey?.queues);
  const draw = (queues: ClassicQueue[]): string[] => {
    const names = queues.map(({ declared }) => printable(visible(declared.name)));
    const size = widestShortCell(names, board.columns);
    return queues.flatMap((queue, index) => {
      const name = pad(names[index] ?? "", size);
      const head = lit.has(queue.declared.name) ? `${mark(true)} ${colour.green(colour.bold(name))}` : `  ${name}`;
      return [...ownLines(head, queue, board), ...[...queue.consumers].map((each) => consumerLine(each, board))];
    });
  };
  const queues = [...board.playground.engine.queues.byName.values()];
  const whole = draw(queues.slice(0, rows + 1));
  if (whole.length <= rows) return whole;
  const interest = ({ declared, backlog, consumers }: ClassicQueue): number =>
    4 * Number(lit.has(declared.name)) + 2 * Number(consumers.size > 0) + Number(backlog.length > 0);
  return draw(queues.sort((a, b) => interest(b) - interest(a)).slice(0, wanted + 1));
}

function ownLines(name: string, { declared, backlog }: ClassicQueue, board: Board): string[] {
  const labels = [...(declared.durable ? [] : ["transient"]), ...argumentLabels(declared.arguments)];
  const settings = [
    ...labels.map((label) => colour.dim(printable(label))),
    ...danglingNote(declared.arguments["x-dead-letter-exchange"], board),
  ].join(" ");
  const head = `${name}  ${screenText.ready(backlog.length)[board.lang]}`;
  const line = withMessages(head, backlog.list(), board, true);
  if (settings === "") return [line];
  return width(`${line}  ${settings}`) <= board.columns ? [`${line}  ${settings}`] : [line, `    ${settings}`];
}

function consumerLine({ consumer, prefetch, auto_ack, held }: Consumer, board: Board): string {
  const name = `    ${screenText.consumer[board.lang]} ${printable(visible(consumer))}`;
  if (auto_ack) return `${name}  auto-ack`;
  const limit = prefetch > 0 ? `  prefetch=${prefetch}` : "";
  return withMessages(`${name}${limit}  ${screenText.unacked(held.length)[board.lang]}`, held, board, false);
}

/** As many as fit, head first. A message that a consumer holds does not expire. */
function withMessages(head: string, stays: Stay[], board: Board, canExpire: boolean): string {
  const { playground, lang, columns } = board;
  let line = `${head} `;
  for (const [index, { message, deadline, redelivered }] of stays.entries()) {
    const { body } = message.published;
    const key = message.keys[0] ?? "";
    const left = Math.max(0, deadline - playground.engine.queues.now);
    const parts = [
      ...[...new Set([body, key])].filter(Boolean).map(visible),
      ...(message.deaths.length > 0 ? [screenText.deadLetter[lang]] : []),
      ...(redelivered ? ["redelivered"] : []),
      ...(canExpire && Number.isFinite(left) ? [spellDuration(left)] : []),
    ];
    const chip = ` [${printable(parts.join(" "))}]`;
    const others = ` +${stays.length - index}`;
    if (index > 0 && width(line + chip + others) > columns) return line + others;
    line += chip;
  }
  return line.trimEnd();
}
