import { quote, type Text } from "./text.ts";

interface BindingEnds {
  source: string;
  destination: string;
  key: string;
}

const arrow = ({ source, destination, key }: BindingEnds): string =>
  `${quote(source)} → ${quote(destination)} (${quote(key)})`;

const PATTERN_TROUBLE = {
  unsupported: {
    zh: "有语法错误，或用了 keel 不支持的 PCRE 语法",
    en: "is malformed, or uses PCRE syntax that keel lacks",
  },
  "too-slow": { zh: "回溯太多，没能在时限内匹配完", en: "backtracks too much to be matched in time" },
  "not-tried": { zh: "没有尝试，因为已有多条模式超时", en: "was not tried, as several before it ran out of time" },
};

export const findingText = {
  policyTie: (name: string, policies: string[]): Text => ({
    zh: `策略 ${policies.map(quote).join("、")} 以相同的优先级匹配 ${quote(name)}。RabbitMQ 只会采用其中一条，且不保证是哪一条；keel 按第一条分析。请给它们不同的优先级。`,
    en: `Policies ${policies.map(quote).join(", ")} match ${quote(name)} with the same priority. RabbitMQ applies only one, and does not say which; keel assumes the first. Give them different priorities.`,
  }),
  policyPattern: (policy: string, pattern: string, why: keyof typeof PATTERN_TROUBLE): Text => ({
    zh: `策略 ${quote(policy)} 未计入分析：它的模式 ${quote(pattern)} ${PATTERN_TROUBLE[why].zh}。请简化这个模式。`,
    en: `Policy ${quote(policy)} was not applied: its pattern ${quote(pattern)} ${PATTERN_TROUBLE[why].en}. Simplify the pattern.`,
  }),
  earlyBinding: (binding: BindingEnds): Text => ({
    zh: `绑定 ${arrow(binding)} 写在了它的交换机或队列的声明之前，会被拒绝（404）。请把它移到后面。`,
    en: `The binding ${arrow(binding)} comes before one of its ends is declared, and is refused (404). Move it down.`,
  }),
};
