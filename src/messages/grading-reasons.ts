import type { Death } from "../engine/events.ts";
import type { Binding } from "../engine/topology.ts";
import type { Table } from "../engine/values.ts";
import type { Problem } from "./errors.ts";
import { inBoth, quote, type Text } from "./text.ts";
import { spellValue } from "./verdict.ts";

const list = (entries: readonly string[]): string => `[${entries.join(", ")}]`;

/** A sentence that ends with its reason, if there is one. */
function because(zh: string, en: string, why?: Text): Text {
  return why ? { zh: `${zh}：${why.zh}。`, en: `${en}: ${why.en}.` } : { zh: `${zh}。`, en: `${en}.` };
}

/** Why a message did or did not come to a queue. These are clauses, to stand inside a sentence. */
export const routeText = {
  binding: (binding: Binding, type: string, matches: boolean, verdict: Text): Text => {
    if (type === "fanout") return verdict;
    const name = type === "headers" ? spellValue(binding.arguments) : quote(binding.key);
    return matches
      ? { zh: `绑定 ${name} 命中，${verdict.zh}`, en: `the binding ${name} matches, as ${verdict.en}` }
      : { zh: `绑定 ${name} 不命中，${verdict.zh}`, en: `the binding ${name} misses, as ${verdict.en}` };
  },
  diverted: (from: string, alternate: string, why: Text): Text => ({
    zh: `${quote(from)} 上没有绑定命中，消息转给备用交换机 ${quote(alternate)}；${why.zh}`,
    en: `no binding of ${quote(from)} matches, so it goes to the alternate exchange ${quote(alternate)}, where ${why.en}`,
  }),
  notDiverted: (why: Text): Text => ({
    zh: `${why.zh}，所以不走备用交换机`,
    en: `${why.en}, so the alternate exchange is not used`,
  }),
  defaultExchange: {
    zh: "默认交换机只投给名字与 key 完全相同的队列",
    en: "the default exchange delivers only to the queue whose name is the key",
  },
  noExchange: (name: string): Text => ({
    zh: `交换机 ${quote(name)} 不存在`,
    en: `there is no exchange ${quote(name)}`,
  }),
  noWay: (from: string, queue: string): Text => ({
    zh: `没有绑定从 ${quote(from)} 通向 ${quote(queue)}`,
    en: `no binding leads from ${quote(from)} to ${quote(queue)}`,
  }),
};

const DEATHS: Record<Death["reason"], Text> = {
  rejected: { zh: "被拒绝", en: "being rejected" },
  expired: { zh: "过期", en: "expiring" },
  maxlen: { zh: "因超出长度上限被挤出", en: "overflowing" },
  delivery_limit: { zh: "投递次数用尽", en: "too many deliveries" },
};

/** What became of a message, as clauses. */
export const fateText = {
  all: (facts: Text[]): Text => inBoth((lang) => facts.map((fact) => fact[lang]).join(lang === "zh" ? "；" : "; ")),
  refused: (code: number, reason: string): Text => ({
    zh: `broker 拒绝了这一步（${code} ${reason}）`,
    en: `the broker refuses that step (${code} ${reason})`,
  }),
  accepted: { zh: "broker 接受这一步", en: "the broker accepts that step" },
  nacked: { zh: "队列拒收，发布端得到否定确认", en: "a queue refuses it, so the confirm is negative" },
  returned: {
    zh: "它没有进任何队列，又设了 mandatory，所以先退回、再确认",
    en: "it is mandatory and reaches no queue, so it is returned and then confirmed",
  },
  gone: {
    zh: "它得到了确认，但没有被退回，最后也不在任何队列里",
    en: "it is confirmed and not returned, yet in the end no queue holds it",
  },
  delivered: (consumer: string, times: number): Text => ({
    zh: `它被投递给 ${quote(consumer)}${times > 1 ? ` ${times} 次` : ""}`,
    en: `it is handed to ${quote(consumer)}${times > 1 ? ` ${times} times` : ""}`,
  }),
  held: (queue: string, death?: Death): Text => ({
    zh: `${death ? `它在 ${quote(death.queue)} 里${DEATHS[death.reason].zh}，成为死信，` : "它"}最后留在 ${quote(queue)}`,
    en: `it ends in ${quote(queue)}${death ? ` after ${DEATHS[death.reason].en} in ${quote(death.queue)}` : ""}`,
  }),
};

export const entryText = {
  unanswered: (row: string): Text => ({
    zh: `${row} 没有作答（什么都没有时要写 []）。`,
    en: `${row} is not answered (write [] for nothing).`,
  }),
  differs: (row: string, entries?: string[]): Text =>
    entries
      ? because(`${row} 应为 ${list(entries)}`, `${row} should be ${list(entries)}`)
      : because(`${row} 不对`, `${row} is not right`),
  order: (row: string, entries?: string[]): Text =>
    because(
      `${row} 的内容对，顺序不对`,
      `${row} has the right messages in the wrong order`,
      entries && { zh: `应为 ${list(entries)}`, en: `it should be ${list(entries)}` },
    ),
  lacks: (row: string, count: number): Text =>
    because(`${row} 漏了 ${count} 项`, `${row} lacks ${count} ${count === 1 ? "entry" : "entries"}`),
  missing: (row: string, entry: string, why?: Text): Text =>
    because(`${row} 漏了 ${quote(entry)}`, `${row} lacks ${quote(entry)}`, why),
  extra: (row: string, entry: string, why?: Text): Text =>
    because(`${row} 不该有 ${quote(entry)}`, `${row} should not have ${quote(entry)}`, why),
  tooMany: (row: string, entry: string): Text =>
    because(`${row} 里 ${quote(entry)} 的份数太多`, `${row} has too many copies of ${quote(entry)}`),
  unknown: (row: string, entry: string, twin?: string, difference?: Text): Text =>
    entryText.extra(
      row,
      entry,
      twin === undefined || !difference
        ? { zh: "这不是这一行可以填的内容，请对照题目的写法", en: "it is not among the things that this row asks for" }
        : {
            zh: `题目里的是 ${quote(twin)}（${difference.zh}）`,
            en: `the question has ${quote(twin)} (${difference.en})`,
          },
    ),
};

function messageText({ key, headers }: { key: string; headers?: Table }): Text {
  if (!headers)
    return key === "" ? { zh: '空 key（""）', en: 'The empty key ("")' } : { zh: `${quote(key)} `, en: quote(key) };
  const table = spellValue(headers);
  return key === ""
    ? { zh: `消息头为 ${table} 的消息`, en: `A message with the headers ${table}` }
    : { zh: `key 为 ${quote(key)}、消息头为 ${table} 的消息`, en: `${quote(key)} with the headers ${table}` };
}

export const designText = {
  unchanged: { zh: "未作答：还没有做任何修改。", en: "Not answered: nothing has been changed yet." },
  proved: (routes: boolean, scenarios: number): Text => ({
    zh: `正确。${routes ? "已对所有 key 和消息头证明（不含带 CC、BCC 的消息）。" : ""}${scenarios ? "所有场景都通过了。" : ""}`,
    en: `Right.${routes ? " Proved for every key and set of headers (messages with CC or BCC aside)." : ""}${scenarios ? " Every scenario passes." : ""}`,
  }),
  breach: (sample: { key: string; headers?: Table }, queue: string, wanted: boolean, why: Text): Text => {
    const { zh, en } = messageText(sample);
    return wanted
      ? because(
          `${zh}应当进入 ${quote(queue)}，你的绑定漏掉了它`,
          `${en} should reach ${quote(queue)}, and your bindings miss it`,
          why,
        )
      : because(
          `${zh}不该进入 ${quote(queue)}，你的绑定却放它进来了`,
          `${en} should not reach ${quote(queue)}, and your bindings let it in`,
          why,
        );
  },
  refused: (code: number, reason: string): Text => ({
    zh: `broker 会拒绝这个设计：${code} ${reason}`,
    en: `The broker would refuse this design: ${code} ${reason}`,
  }),
  closed: (exchange: string): Text =>
    because(
      `无法向 ${quote(exchange)} 发布：它没有声明，或者是 internal 的`,
      `Nothing can be published to ${quote(exchange)}: it is not declared, or is internal`,
    ),
  noQueue: (queue: string): Text =>
    because(`没有声明队列 ${quote(queue)}`, `The queue ${quote(queue)} is not declared`),
  inScenario: (title: Text, fault: Text): Text => ({
    zh: `场景“${title.zh}”没有通过。${fault.zh}`,
    en: `The scenario "${title.en}" fails. ${fault.en}`,
  }),
  rowDiffers: (row: string, about: string, expected: string[], found: string[]): Text => {
    const { zh, en } =
      about === "consumer"
        ? { zh: `消费者 ${row} 应收到`, en: `The consumer ${row} should be handed` }
        : about === "queue"
          ? { zh: `${row} 里最后应有`, en: `${row} should end with` }
          : { zh: `${row} 应为`, en: `${row} should be` };
    return because(
      `${zh} ${list(expected)}，按你的设计却是 ${list(found)}`,
      `${en} ${list(expected)}, and your design gives ${list(found)}`,
    );
  },
  ignoredArgument: (owner: string, typed: string, meant: string): Text => ({
    zh: `RabbitMQ 不认识 ${quote(owner)} 的参数 ${quote(typed)}，会直接忽略。是不是想写 ${quote(meant)}？`,
    en: `RabbitMQ ignores the argument ${quote(typed)} of ${quote(owner)}. Did you mean ${quote(meant)}?`,
  }),
  notHeld: (consumer: string, body: string): Text =>
    because(
      `消费者 ${quote(consumer)} 这时应已收到 ${quote(body)}，按你的设计却没有`,
      `The consumer ${quote(consumer)} does not have ${quote(body)} when it should`,
    ),
  tooManyChanges: (made: number, allowed: number): Text => ({
    zh: `行为对了，但改了 ${made} 处，题目最多允许 ${allowed} 处。`,
    en: `It behaves as required, but makes ${made} changes where the limit is ${allowed}.`,
  }),
  tooMany: (limit: number): Text => ({
    zh: `设计太大，无法评判：交换机、队列和绑定合计超过 ${limit} 个。请简化。`,
    en: `The design is too large to judge: it has over ${limit} exchanges, queues and bindings. Simplify it.`,
  }),
  undecided: (limit: number): Text => ({
    zh: `设计太复杂，在 ${limit} 步之内无法判定。请用更少、更短的绑定。`,
    en: `The design is too complex to decide within ${limit} steps. Use fewer and shorter bindings.`,
  }),
  unjudged: (cause: Text): Text => ({
    zh: `无法评判这个设计。${cause.zh}请只用经典队列和四种内置的交换机类型。`,
    en: `This design cannot be judged. ${cause.en} Use only classic queues and the four built-in exchange types.`,
  }),
};

export const witnessText = {
  fault: (queue: string, wanted: boolean, why: Text): Text =>
    wanted
      ? because(`你的消息进不了 ${quote(queue)}`, `Your message does not reach ${quote(queue)}`, why)
      : because(`你的消息会进入 ${quote(queue)}`, `Your message reaches ${quote(queue)}`, why),
  noCopies: {
    cause: { zh: "这道题不能使用 CC 和 BCC 消息头。", en: "The headers CC and BCC are not allowed here." },
    next: { zh: "请删掉它们。", en: "Leave them out." },
  },
};

export const choiceText = {
  wrong: (letters: string[]): Text =>
    because(`不该选 ${letters.join("、")}`, `Chosen but not true: ${letters.join(", ")}`),
  missing: (letters: string[]): Text =>
    because(`漏选了 ${letters.join("、")}`, `True but not chosen: ${letters.join(", ")}`),
  lacks: (count: number): Text =>
    because(`漏选了 ${count} 项`, `${count} true ${count === 1 ? "option is" : "options are"} not chosen`),
  unknown: (typed: string, letters: string[]): Problem => ({
    cause: { zh: `${quote(typed)} 不是这道题的选项。`, en: `${quote(typed)} is not among this question's options.` },
    next: { zh: `请从 ${letters.join("、")} 中选择。`, en: `Choose from ${letters.join(", ")}.` },
  }),
};
