import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

/** A path as cmd.exe, PowerShell and sh all take it. */
const argument = (path: string): string => (/^[\p{L}\d_./\\:-]+$/u.test(path) ? path : `"${path}"`);

export const startText = {
  badStudent: {
    cause: {
      zh: "学号不能为空，不能含有空白，最长 64 个字符。",
      en: "A student number is 1 to 64 characters, with no spaces.",
    },
    next: { zh: "例如 --student 20260001。", en: "For example, --student 20260001." },
  },
  written: (file: string, exercises: number, points: number, options: string): Text => ({
    zh: `已写入 ${file}：${exercises} 道题，共 ${points} 分。\n用文本编辑器作答，然后运行 keel check ${argument(file)}${options}`,
    en: `Wrote ${file}: ${exercises} exercises, ${points} points.\nAnswer in a text editor, then run keel check ${argument(file)}${options}`,
  }),
  course: (folder: string | undefined): string => (folder ? ` --course ${argument(folder)}` : ""),
};

export const STATUS_NAMES = {
  correct: { zh: "正确", en: "right" },
  partial: { zh: "部分正确", en: "partly right" },
  wrong: { zh: "错误", en: "wrong" },
  blank: { zh: "未作答", en: "blank" },
  invalid: { zh: "无法评判", en: "invalid" },
  manual: { zh: "待教师批改", en: "for the instructor" },
};

export const checkText = {
  heading: (lab: string, student: string, rabbitmq: string): Text => ({
    zh: `实验 ${lab}${student && ` · 学号 ${student}`} · 由引擎按 RabbitMQ ${rabbitmq} 的规则评判`,
    en: `Lab ${lab}${student && ` · student ${student}`} · judged by the engine, as RabbitMQ ${rabbitmq}`,
  }),
  hint: { zh: "提示：", en: "Hint: " },
  mistake: { zh: "可能的误解：", en: "Possible mistake: " },
  experiment: (lab: string, name: string): Text => ({
    zh: `看看实验：keel lab ${lab} --only ${name}`,
    en: `See it happen: keel lab ${lab} --only ${name}`,
  }),
  solution: { zh: "参考答案：", en: "Solution:" },
  explanation: { zh: "讲解：", en: "Why: " },
  total: (score: number | null, max: number): Text =>
    score === null
      ? { zh: `总分：等待教师批改（满分 ${max}）`, en: `Total: waits for the instructor (out of ${max})` }
      : { zh: `总分：${score} / ${max}`, en: `Total: ${score} / ${max}` },
  reveal: { zh: "加上 --reveal 可以查看参考答案和讲解。", en: "--reveal shows the worked solutions." },
  watching: { zh: "每次保存后会重新检查，按 Ctrl-C 退出。", en: "Checking again on every save. Ctrl-C stops." },
  readable: {
    zh: "答题卡可以正常读取。这是教师布置的作业，keel 不会判断对错。",
    en: "The sheet can be read. It is an assigned one, so keel does not say what is right.",
  },
  unreadable: { zh: "提交之前请先改正：", en: "Mend these before you hand it in:" },
  unanswered: (ids: string[]): Text => ({
    zh: `尚未作答：${ids.join("、")}`,
    en: `Not answered yet: ${ids.join(", ")}`,
  }),
  noReveal: {
    cause: { zh: "教师布置的答题卡不能查看答案。", en: "An assigned sheet has no solutions to show." },
    next: {
      zh: "可以用 keel start 生成一张同类的练习卡。",
      en: "keel start writes a practice sheet of the same kind.",
    },
  },
};

const BUILD_FIRST: Text = {
  zh: "请按题目里的名字在 broker 上搭好再试。keel up 会给出连接方式。",
  en: "Build it on the broker with the question's names, and try again. keel up shows how to connect.",
};

export const captureText = {
  which: (id: string | undefined, ids: string[]): Problem => ({
    cause:
      id === undefined
        ? { zh: "请指明要填入哪一道题。", en: "Say which exercise the topology is for." }
        : { zh: `${quote(id)} 不是这个实验的设计题或修复题。`, en: `${quote(id)} is no design or repair of this lab.` },
    next: { zh: `--exercise 可以是：${ids.join("、")}`, en: `--exercise takes one of: ${ids.join(", ")}` },
  }),
  questionGone: (id: string): Problem => ({
    cause: {
      zh: `答题卡上 ${quote(id)} 的题目被改动或删除了。`,
      en: `The question of ${quote(id)} is altered or missing on the sheet.`,
    },
    next: { zh: "请从原始答题卡恢复这段注释。", en: "Restore that comment from the original sheet." },
  }),
  noBroker: {
    cause: {
      zh: "keel 的 broker 没有在运行，没有拓扑可抄。",
      en: "keel's broker is not running, so there is no topology to copy.",
    },
    next: {
      zh: "请先运行 keel up 并搭好拓扑，或用 --broker amqp://… 指定别的 broker。",
      en: "Run keel up and build it there, or name another broker with --broker amqp://….",
    },
  },
  noBindings: (source: string, queue: string): Problem => ({
    cause: {
      zh: `broker 上没有从 ${quote(source)} 到 ${quote(queue)} 的绑定。`,
      en: `The broker has no binding from ${quote(source)} to ${quote(queue)}.`,
    },
    next: BUILD_FIRST,
  }),
  nothing: (names: string[]): Problem => ({
    cause: {
      zh: `broker 上没有为这道题新建的内容（找过 ${names.join("、")}）。`,
      en: `The broker holds nothing new for this exercise (keel looked at ${names.join(", ")}).`,
    },
    next: BUILD_FIRST,
  }),
  noPlace: (id: string, answer: string): Problem => ({
    cause: {
      zh: "这张答题卡的排版特殊，keel 没有改动它。",
      en: "The sheet is laid out in a way that keel cannot safely edit, and is unchanged.",
    },
    next: { zh: `请把下面的内容贴到 ${id}: 之下：\n${answer}`, en: `Paste this under ${id}:\n${answer}` },
  }),
  done: (id: string, file: string): Text => ({
    zh: `已把下面的内容填入 ${file} 的 ${id}；原有答案（如果有）保留为注释。`,
    en: `Copied this into ${id} of ${file}. Any earlier answer stays as a comment.`,
  }),
};
