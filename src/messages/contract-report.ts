import type { Sample } from "../analysis/message-set.ts";
import type { Binding } from "../engine/topology.ts";
import type { Table, Value } from "../engine/values.ts";
import { arrow, count, exchangeName, KINDS, listed, sampleText } from "./contract-names.ts";
import { suggest } from "./nearest.ts";
import { inBoth, quote, type Text } from "./text.ts";

interface Tally {
  drift?: number;
  faults?: number;
  proved: number;
  broken: number;
  undecided: number;
  notes: number;
}

export const reportText = {
  title: (file: string, against: string | undefined, version: string): Text => ({
    zh: `${against === undefined ? `检查 ${file}` : `以 ${file} 为准比对 ${against}`}（按 RabbitMQ ${version} 的规则）`,
    en: `${against === undefined ? `Checking ${file}` : `Expected ${file}, found ${against}`} (rules of RabbitMQ ${version})`,
  }),
  vhost: (name: string | undefined, size: Record<"exchanges" | "queues" | "bindings", number>): Text => ({
    zh: `${name === undefined ? "" : `vhost ${quote(name)}：`}${size.exchanges} 个交换机，${size.queues} 个队列，${size.bindings} 条绑定`,
    en: `${name === undefined ? "" : `vhost ${quote(name)}: `}${count(size.exchanges, "exchange")}, ${count(size.queues, "queue")}, ${count(size.bindings, "binding")}`,
  }),
  drift: { zh: "差异", en: "Drift" },
  effect: { zh: "影响", en: "Effect" },
  promises: { zh: "承诺", en: "Promises" },
  losses: { zh: "静默丢失", en: "Silent losses" },
  sameRouting: {
    zh: "路由没有变化：任何 key 和 headers 的消息，到达的队列都与原来相同。",
    en: "Routing is unchanged: whatever its key and headers, a message reaches the same queues.",
  },
  line: (line: number): Text => ({ zh: `第 ${line} 行：`, en: `line ${line}: ` }),
  more: (number: number): Text => ({
    zh: `……还有 ${number} 条，用 --json 查看全部。`,
    en: `… and ${number} more; --json lists them all.`,
  }),
  labels: {
    missing: { zh: "缺少", en: "missing" },
    extra: { zh: "多出", en: "extra" },
    changed: { zh: "改动", en: "changed" },
    stops: { zh: "漏收", en: "stops" },
    starts: { zh: "多收", en: "starts" },
    unchanged: { zh: "不变", en: "same" },
    "dead-letters": { zh: "死信", en: "changed" },
    proved: { zh: "已证明", en: "proved" },
    broken: { zh: "不成立", en: "broken" },
    undecided: { zh: "未判定", en: "undecided" },
    fault: { zh: "错误", en: "fault" },
    note: { zh: "提示", en: "note" },
  },
  summary: (ok: boolean, { drift, faults, proved, broken, undecided, notes }: Tally): Text => {
    const parts = [
      drift === 0 && { zh: "没有差异", en: "no drift" },
      drift && { zh: `${drift} 处差异`, en: count(drift, "difference") },
      faults === 0 && { zh: "没有确定的错误", en: "no sure faults" },
      faults && { zh: `${faults} 个错误`, en: count(faults, "fault") },
      proved && { zh: `${proved} 项承诺已证明`, en: `${count(proved, "promise")} proved` },
      broken && { zh: `${broken} 项承诺不成立`, en: `${count(broken, "promise")} broken` },
      undecided && { zh: `${undecided} 项未判定`, en: `${undecided} undecided` },
      notes && { zh: `${notes} 条提示`, en: count(notes, "note") },
    ].filter((part) => typeof part === "object");
    return {
      zh: `${ok ? "通过" : "不通过"}：${parts.map(({ zh }) => zh).join("，")}。`,
      en: `${ok ? "Passed" : "Failed"}: ${parts.map(({ en }) => en).join(", ")}.`,
    };
  },
};

export const scopeText = {
  proofs: {
    zh: "证明涵盖不带 CC 和 BCC 的所有消息，到它进入队列为止。",
    en: "Proofs cover every message without CC and BCC, as far as its first queues.",
  },
  bare: {
    zh: "输入里只有绑定：无从得知声明了什么，并假定没有备用交换机。",
    en: "The input lists bindings only. What is declared is unknown, and it is assumed that there are no alternate exchanges.",
  },
  borrowed: (bare: string, full: string): Text => ({
    zh: `${bare} 里只有绑定；交换机和队列的其余设置取自 ${full}，未做比对。`,
    en: `${bare} lists bindings only. The other settings of exchanges and queues are taken from ${full}, and not compared.`,
  }),
  unread: (broker: string, names: string[]): Text => ({
    zh: `${broker} 上没有检查的 vhost：${listed(names).zh}。`,
    en: `Vhosts on ${broker} that were not checked: ${listed(names).en}.`,
  }),
  lossesApart: (file: string, faults: number): Text => ({
    zh: `${file} 自身有 ${faults} 个错误，不计入比对结果。去掉 --against 再运行即可查看。`,
    en: `${file} has ${count(faults, "fault")} of its own, which a comparison does not judge. Run without --against to see.`,
  }),
};

export const doubtText = {
  outOfSteps: (steps: number, isTotal: boolean): Text => ({
    zh: `${isTotal ? "本次运行的总步数已用完" : `在 ${steps} 步之内没能判定（或者反例的 key 超过 255 字节）`}。可用 --steps 提高上限。`,
    en: `${isTotal ? "The run has used up its steps" : `Not decided within ${count(steps, "step")}, or by a key of at most 255 bytes`}. --steps raises the limit.`,
  }),
  plugin: (exchange: string, type: string): Text => ({
    zh: `取决于 ${quote(exchange)}，它的类型 ${quote(type)} 不是内置类型，未分析。`,
    en: `It depends on ${quote(exchange)}, whose type ${quote(type)} is not built in, and is not analysed.`,
  }),
  policy: (exchange: string): Text => ({
    zh: `无法确定 ${quote(exchange)} 采用哪条策略，也就无法确定它的备用交换机。请给策略不同的优先级和简单的模式。`,
    en: `It is not certain which policy gives ${quote(exchange)} its alternate exchange. Give the policies different priorities and simple patterns.`,
  }),
  refused: (binding: Binding, version: string): Text => ({
    zh: `取决于绑定 ${arrow(binding)}，而 RabbitMQ ${version} 会拒绝它。如果用的是别的版本，请用 --rabbitmq 指明。`,
    en: `It depends on the binding ${arrow(binding)}, which RabbitMQ ${version} refuses. If yours is another version, give it with --rabbitmq.`,
  }),
  emptyKeyBug: {
    zh: "RabbitMQ 4.3.0 有一个缺陷：topic 交换机上的空绑定键会收到发往其他 topic 交换机的消息。请升级。",
    en: "In RabbitMQ 4.3.0 an empty binding key on a topic exchange also takes messages from other topic exchanges. Upgrade it.",
  },
  unknownType: (exchange: string): Text => ({
    zh: `输入里没有 ${quote(exchange)} 的类型。请改用 definitions.json，或带“类型”一列的表。`,
    en: `The input does not give the type of ${quote(exchange)}. Use definitions, or a table with a type column.`,
  }),
  sameIfType: (exchange: string, type: string): Text => ({
    zh: `两边都没有给出 ${quote(exchange)} 的类型，只能按 ${type} 推测，所以无法排除更多影响。`,
    en: `Neither side gives the type of ${quote(exchange)}. It looks like ${type}, but further effects cannot be ruled out.`,
  }),
  assumedType: (exchange: string, type: string): Text => ({
    zh: `假定 ${quote(exchange)} 是 ${type} 类型`,
    en: `assuming that ${quote(exchange)} is a ${type} exchange`,
  }),
};

type Difference = { fields?: { field: string; expected?: Value; actual?: Value }[]; change: string } & (
  | { kind: "binding"; binding: Binding }
  | { kind: Exclude<keyof typeof KINDS, "binding">; name: string }
);

export function driftText(drift: Difference): Text {
  const unset = { zh: "未设置", en: "not set" };
  return inBoth((lang) => {
    const show = (value: Value | undefined): string =>
      value === undefined ? unset[lang] : typeof value === "string" ? quote(value) : JSON.stringify(value);
    const subject = `${KINDS[drift.kind][lang]} ${drift.kind === "binding" ? arrow(drift.binding) : quote(drift.name)}`;
    const changes = drift.fields?.map(({ field, expected, actual }) =>
      lang === "zh"
        ? `${field} 应为 ${show(expected)}，实为 ${show(actual)}`
        : `${field} was ${show(expected)}, is ${show(actual)}`,
    );
    return changes ? subject + (lang === "zh" ? `：${changes.join("；")}` : `: ${changes.join("; ")}`) : subject;
  });
}

type Consequence =
  | ({ change: "stops" | "starts"; queue: string; exchange: string; internal?: true; assumes?: Text } & Sample)
  | { change: "unchanged" | "dead-letters"; queue: string }
  | { change: "undecided"; queue?: string; exchange?: string; reason: Text };

export function effectText(effect: Consequence): Text {
  const queue = quote(effect.queue ?? ("exchange" in effect ? (effect.exchange ?? "") : ""));
  switch (effect.change) {
    case "unchanged":
      return { zh: `已证明 ${queue} 收到的消息不变。`, en: `${queue} is proved to receive the same messages.` };
    case "dead-letters":
      return {
        zh: `${queue} 的死信交换机或死信 key 变了，死信可能去往别处。`,
        en: `${queue} has another dead-letter exchange or key, so its dead letters may go elsewhere.`,
      };
    case "undecided":
      if (effect.queue === undefined && effect.exchange === undefined) return effect.reason;
      return { zh: `${queue}：${effect.reason.zh}`, en: `${queue}: ${effect.reason.en}` };
    default: {
      const { change, assumes, internal } = effect;
      const [sample, exchange] = [sampleText(effect), exchangeName(effect.exchange)];
      return {
        zh: `${queue} ${change === "stops" ? "不再收到" : "开始收到"}${internal ? " broker 自己" : ""}发往 ${exchange.zh} 的 ${sample.zh}${assumes ? `（${assumes.zh}）` : ""}`,
        en: `${queue} ${change} receiving ${sample.en}, ${internal ? "sent by the broker" : "published"} to ${exchange.en}${assumes ? ` (${assumes.en})` : ""}`,
      };
    }
  }
}

interface Promised {
  kind: "reaches" | "never-reaches" | "never-dropped";
  from: string;
  every: string;
  headers: Table;
  queue?: string;
}

function claimText({ kind, from, every, headers, queue = "" }: Promised): Text {
  const table = Object.keys(headers).length > 0 ? JSON.stringify(headers) : undefined;
  const exchange = exchangeName(from);
  const zh = `发往 ${exchange.zh} 的${every === "#" ? "" : ` ${quote(every)} `}消息${table ? `（带 ${table}）` : ""}`;
  const en = `${every === "#" ? "message" : quote(every)}${table ? ` with ${table}` : ""} from ${exchange.en}`;
  if (kind === "reaches") return { zh: `${zh}都到达 ${quote(queue)}`, en: `every ${en} reaches ${quote(queue)}` };
  if (kind === "never-reaches")
    return { zh: `${zh}都不会到达 ${quote(queue)}`, en: `no ${en} reaches ${quote(queue)}` };
  return { zh: `${zh}都不会被丢弃`, en: `no ${en} is dropped` };
}

const BREACH = {
  reaches: { zh: "到不了这个队列", en: "does not reach it" },
  "never-reaches": { zh: "会到达这个队列", en: "reaches it" },
  "never-dropped": { zh: "到不了任何队列", en: "reaches no queue" },
};

export const promiseText = {
  claim: claimText,
  verdict: (
    claim: Promised,
    { counterexample, remark }: { counterexample?: Sample; remark?: Text },
    source?: string,
  ): Text =>
    inBoth((lang) =>
      [
        claimText(claim)[lang] + (source === undefined ? "" : ` (${source})`),
        counterexample &&
          `${lang === "zh" ? "反例：" : "but "}${sampleText(counterexample)[lang]} ${BREACH[claim.kind][lang]}`,
        remark?.[lang],
      ]
        .filter(Boolean)
        .join("\n"),
    ),
  absent: (kind: "exchange" | "queue", name: string, names: string[]): Text => {
    const next = suggest(name, names);
    return {
      zh: `没有${KINDS[kind].zh} ${quote(name)}。${next.zh}`,
      en: `There is no ${kind} ${quote(name)}. ${next.en}`,
    };
  },
  internal: (exchange: string): Text => ({
    zh: `${quote(exchange)} 是内部交换机，向它发布会被拒绝（403）。`,
    en: `${quote(exchange)} is internal, so a publish to it is refused (403).`,
  }),
  deadLetterDetour: (queue: string): Text => ({
    zh: `死信不在证明之内：${quote(queue)} 的死信可能到达这个队列。`,
    en: `Dead letters are not covered: those of ${quote(queue)} may still get there.`,
  }),
};
