import type { Sample } from "../analysis/message-set.ts";
import type { Binding, Exchange, Queue, ResourceKind } from "../engine/topology.ts";
import { arrow, count, exchangeName, KINDS, listed, sampleText } from "./contract-names.ts";
import { inBoth, quote, type Text } from "./text.ts";

const PATTERN_TROUBLE = {
  unsupported: {
    zh: "有语法错误，或用了 keel 不支持的 PCRE 语法",
    en: "is malformed, or uses PCRE syntax that keel lacks",
  },
  "too-slow": { zh: "回溯太多，没能在时限内匹配完", en: "backtracks too much to be matched in time" },
  "not-tried": { zh: "没有尝试，因为已有多条模式超时", en: "was not tried, as several before it ran out of time" },
};

export const findingText = {
  policyTie: (names: string[], policies: string[]): Text => ({
    zh: `策略 ${policies.map(quote).join("、")} 以相同的优先级匹配 ${listed(names).zh}。RabbitMQ 只会采用其中一条，且不保证是哪一条；keel 按第一条分析。请给它们不同的优先级。`,
    en: `Policies ${policies.map(quote).join(", ")} match ${listed(names).en} with the same priority. RabbitMQ applies only one, and does not say which; keel assumes the first. Give them different priorities.`,
  }),
  policyPattern: (policy: string, pattern: string, why: keyof typeof PATTERN_TROUBLE): Text => ({
    zh: `策略 ${quote(policy)} 未计入分析：它的模式 ${quote(pattern)} ${PATTERN_TROUBLE[why].zh}。请简化这个模式。`,
    en: `Policy ${quote(policy)} was not applied: its pattern ${quote(pattern)} ${PATTERN_TROUBLE[why].en}. Simplify the pattern.`,
  }),
  earlyBinding: (binding: Binding): Text => ({
    zh: `绑定 ${arrow(binding)} 写在了它的交换机或队列的声明之前，会被拒绝（404）。请把它移到后面。`,
    en: `The binding ${arrow(binding)} comes before one of its ends is declared, and is refused (404). Move it down.`,
  }),
  undeclared: (kind: ResourceKind, name: string, bindings: number, first: Binding): Text => ({
    zh: `${KINDS[kind].zh} ${quote(name)} 没有声明，却有 ${bindings} 条绑定用到它，如 ${arrow(first)}。请声明它，或改正名称。`,
    en: `The ${kind} ${quote(name)} is not declared, but is named by ${count(bindings, "binding")}, such as ${arrow(first)}. Declare it, or mend the name.`,
  }),
  systemExchange: (name: string): Text => ({
    zh: `${quote(name)} 只有在 broker 启用了相应的配置或插件时才存在。`,
    en: `${quote(name)} exists only where a setting or plugin of the broker creates it.`,
  }),
  "alternate-exchange": (owner: string, target: string): Text => ({
    zh: `${quote(owner)} 的备用交换机 ${quote(target)} 没有声明，匹配不到绑定的消息仍会被丢弃。`,
    en: `The alternate exchange of ${quote(owner)}, ${quote(target)}, is not declared, so what matches no binding is still dropped.`,
  }),
  "dead-letter-exchange": (owner: string, target: string): Text => ({
    zh: `${quote(owner)} 的死信交换机 ${quote(target)} 没有声明，它的死信无处可去。`,
    en: `The dead-letter exchange of ${quote(owner)}, ${quote(target)}, is not declared, so its dead letters have nowhere to go.`,
  }),
  policyTarget: (policy: string, target: string): Text => ({
    zh: `策略 ${quote(policy)} 指向没有声明的交换机 ${quote(target)}。这里还没有队列或交换机因此受影响；请确认应用会声明它。`,
    en: `Policy ${quote(policy)} names the exchange ${quote(target)}, which is not declared. Nothing here uses it yet; make sure that an application declares it.`,
  }),
  refused: (row: Exchange | Queue | Binding, version: string, code: number, reply: string): Text => {
    const kind = "source" in row ? "binding" : "type" in row ? "exchange" : "queue";
    const name = "source" in row ? arrow(row) : quote(row.name);
    const next = reply.includes("transient_nonexcl")
      ? { zh: "请把它设为 durable。", en: " Make it durable." }
      : undefined;
    return {
      zh: `RabbitMQ ${version} 会拒绝${KINDS[kind].zh} ${name}：${code} ${reply}。${next?.zh ?? ""}`,
      en: `RabbitMQ ${version} refuses the ${kind} ${name}: ${code} ${reply}.${next?.en ?? ""}`,
    };
  },
  declaredTwice: (name: string, reply: string): Text => ({
    zh: `${quote(name)} 声明了两次且不一致，只有一次能生效：${reply}。`,
    en: `${quote(name)} is declared twice in different ways, and only one can take effect: ${reply}.`,
  }),
  plugin: (name: string, type: string): Text => ({
    zh: `${quote(name)} 的类型 ${quote(type)} 来自插件，经过它的路由未分析。`,
    en: `${quote(name)} has the plugin type ${quote(type)}: routing through it is not analysed.`,
  }),
  mirroring: (policy: string, key: string, isRefused: boolean): Text => ({
    zh: `策略 ${quote(policy)} 用了 ${quote(key)}，而 RabbitMQ 4.0 已移除经典队列镜像${isRefused ? "，整条策略会被拒绝" : ""}。请改用 quorum 队列。`,
    en: `Policy ${quote(policy)} sets ${quote(key)}, but RabbitMQ 4.0 removed the mirroring of classic queues${isRefused ? ", and the whole policy is refused" : ""}. Use quorum queues.`,
  }),
  deadLetters: (queue: string, exchange: string, sample: Sample, isTotal: boolean): Text => ({
    zh: `${quote(queue)} 的死信发往 ${exchangeName(exchange).zh} 后，${isTotal ? "全都" : "有一部分"}到不了任何队列，如 ${sampleText(sample).zh}。请补上绑定，或把 x-dead-letter-routing-key 设为有队列接收的 key。`,
    en: `${isTotal ? "None" : "Not all"} of the dead letters of ${quote(queue)} reach a queue from ${exchangeName(exchange).en}: ${sampleText(sample).en} is dropped. Add a binding, or set x-dead-letter-routing-key to a key that a queue takes.`,
  }),
  deadLettersUnknown: (queue: string, reason: Text): Text => {
    const start = {
      zh: `没能追踪 ${quote(queue)} 的死信。`,
      en: `The dead letters of ${quote(queue)} were not followed. `,
    };
    return inBoth((lang) => start[lang] + reason[lang]);
  },
  fanoutKeys: (name: string, keys: string[]): Text => ({
    zh: `fanout 交换机 ${quote(name)} 的绑定用了不同的键（${listed(keys).zh}）。fanout 不看键，每个队列都会收到全部消息；要分流请用 direct 或 topic。`,
    en: `The fanout exchange ${quote(name)} is bound with different keys (${listed(keys).en}). A fanout ignores them and gives every queue everything. To split by key, use direct or topic.`,
  }),
  nothingCompared: (binding: Binding, needs: "all" | "any"): Text => ({
    zh: `headers 绑定 ${arrow(binding)} 没有可比较的参数，所以${needs === "any" ? "匹配不到任何消息" : "匹配所有消息"}。headers 交换机不看绑定键；x- 开头的参数只在 all-with-x 和 any-with-x 下参与比较。`,
    en: `The headers binding ${arrow(binding)} has no argument to compare, so it matches ${needs === "any" ? "no" : "every"} message. The key is ignored, and x- arguments count only under all-with-x and any-with-x.`,
  }),
  wildcardOnDirect: (binding: Binding): Text => ({
    zh: `绑定 ${arrow(binding)} 在 direct 交换机上：direct 没有通配符，只有一字不差的 key 才会匹配。要用通配符请改用 topic。`,
    en: `The binding ${arrow(binding)} is on a direct exchange, which has no wildcards: only that very key matches. For a pattern, use a topic exchange.`,
  }),
  partialWildcard: (binding: Binding, word: string): Text => ({
    zh: `绑定 ${arrow(binding)}：通配符必须独占一段，${quote(word)} 只是普通文字。请用点把它隔开，如 order.* 或 order.#。`,
    en: `In the binding ${arrow(binding)}, ${quote(word)} is plain text: a wildcard must be a whole word. Set it off with a dot, as in order.* or order.#.`,
  }),
  lookAlike: (binding: Binding, character: string): Text => {
    const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    return {
      zh: `绑定 ${arrow(binding)} 的键里有全角符号、首尾空格或看不见的字符（${code}）。RabbitMQ 逐字节比较。`,
      en: `The key of the binding ${arrow(binding)} holds a full-width mark, an outer space or an invisible character (${code}). RabbitMQ compares byte for byte.`,
    };
  },
  misspelt: (name: string, written: string, meant: string): Text => ({
    zh: `RabbitMQ 会忽略 ${quote(name)} 的参数 ${quote(written)}，应写成 ${quote(meant)}。`,
    en: `RabbitMQ ignores the argument ${quote(written)} of ${quote(name)}. It is spelled ${quote(meant)}.`,
  }),
  queueArgument: (name: string, argument: string): Text => ({
    zh: `${quote(argument)} 是队列的参数，写在交换机 ${quote(name)} 上没有作用。`,
    en: `${quote(argument)} is an argument of queues, and does nothing on the exchange ${quote(name)}.`,
  }),
  emptyAlternate: (name: string): Text => ({
    zh: `${quote(name)} 的备用交换机是空字符串：默认交换机做备用时不会路由任何消息。`,
    en: `The alternate exchange of ${quote(name)} is "": as an alternate, the default exchange routes nothing.`,
  }),
  unbound: (kind: ResourceKind, names: string[]): Text =>
    kind === "queue"
      ? {
          zh: `没有绑定的队列：${listed(names).zh}。只有经默认交换机按队列名发送的消息才能到达。`,
          en: `Queues with no binding, which get only what is sent to their name on the default exchange: ${listed(names).en}.`,
        }
      : {
          zh: `没有绑定的交换机：${listed(names).zh}。在有人绑定之前，发往它们的消息都会被丢弃。`,
          en: `Exchanges with no binding, which drop everything until one is added: ${listed(names).en}.`,
        },
};
