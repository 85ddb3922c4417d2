import { listed } from "./contract-names.ts";
import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote, type Text } from "./text.ts";

const EXAMPLE_HEADER: Text = {
  zh: "表头示例：| 交换机 | 类型 | 绑定键 | 队列 |，下一行是 | --- | --- | --- | --- |。",
  en: "A header looks like | exchange | type | key | queue |, with | --- | --- | --- | --- | on the next line.",
};

const COLUMNS: Record<string, string> = { exchange: "交换机", key: "绑定键", destination: "队列" };

export const inputText = {
  unknownFormat: {
    cause: { zh: "文件里没有绑定表。", en: "The file holds no binding table." },
    next: {
      zh: "请给出 definitions.json、GET /api/bindings 的结果、Markdown 绑定表或 keel 场景文件。",
      en: "Give a definitions.json, the answer to GET /api/bindings, a Markdown binding table or a keel scenario.",
    },
  },
  noTable: {
    cause: {
      zh: "没有找到绑定表：它既不是 JSON 或场景文件，也不含带交换机、绑定键和队列三列的 Markdown 表格。",
      en: "No binding table was found: this is neither JSON nor a scenario, and has no Markdown table with columns for exchange, key and queue.",
    },
    next: EXAMPLE_HEADER,
  },
  badJson: {
    cause: { zh: "不是合法的 JSON。", en: "This is not valid JSON." },
    next: {
      zh: "请检查这一行和上一行的逗号、引号和括号；JSON 不允许注释和末尾多余的逗号。",
      en: "Check the commas, quotes and brackets on this line and the one before. JSON has no comments and no trailing commas.",
    },
  },
  notText: (field: string): Problem => ({
    cause: { zh: `${quote(field)} 应当是一段文字。`, en: `${quote(field)} must be text.` },
    next: { zh: "请给它的值加上双引号。", en: "Put double quotes around its value." },
  }),
  tooLong: (field: string, limit: number): Problem => ({
    cause: { zh: `${quote(field)} 超过了 ${limit} 字节。`, en: `${quote(field)} is longer than ${limit} bytes.` },
    next: { zh: "AMQP 放不下这么长的名称或键，请缩短。", en: "AMQP cannot carry such a name or key. Shorten it." },
  }),
  tooManyPolicies: (limit: number): Problem => ({
    cause: { zh: `策略超过了 ${limit} 条的上限。`, en: `There are more policies than the limit of ${limit}.` },
    next: { zh: "请按 vhost 分别导出。", en: "Export one vhost at a time." },
  }),
  newerVersion: (version: number): Problem => ({
    cause: {
      zh: `这个文件的格式是第 ${version} 版，当前的 keel 读不了。`,
      en: `This file is in version ${version} of its format, which this keel cannot read.`,
    },
    next: { zh: "请升级 keel。", en: "Upgrade keel." },
  }),
  strayRow: {
    cause: {
      zh: "这一行像表格的一行，但上方没有表头。",
      en: "This looks like a table row, but has no header above it.",
    },
    next: EXAMPLE_HEADER,
  },
  missingColumn: (column: string): Problem => ({
    cause: { zh: `绑定表缺少“${COLUMNS[column]}”一列。`, en: `The binding table has no ${column} column.` },
    next: EXAMPLE_HEADER,
  }),
  columnTwice: (column: string): Problem => ({
    cause: { zh: `有两列都表示 ${column}。`, en: `Two columns both stand for the ${column}.` },
    next: { zh: "请删掉其中一列，或改掉它的标题。", en: "Remove one of them, or give it another title." },
  }),
  extraCells: (columns: number): Problem => ({
    cause: {
      zh: `这一行的单元格多于表头的 ${columns} 列。`,
      en: `This row has more cells than the header's ${columns}.`,
    },
    next: { zh: "值里的竖线请写成 \\|。", en: "Write a bar inside a value as \\|." },
  }),
  severalLists: {
    cause: {
      zh: "这一行有不止一个单元格写了多个值，看不出谁和谁绑定。",
      en: "More than one cell of this row holds several values, so it is not clear what is bound to what.",
    },
    next: { zh: "请拆成几行。", en: "Split it into several rows." },
  },
  badArguments: {
    cause: { zh: "读不懂这一行的参数。", en: "The arguments in this row cannot be read." },
    next: {
      zh: '请写成 JSON，如 {"x-match": "all", "region": "cn"}，或写成 x-match=all, region=cn。',
      en: 'Write JSON, as in {"x-match": "all", "region": "cn"}, or x-match=all, region=cn.',
    },
  },
  twoTypes: (exchange: string, earlier: string, type: string): Problem => ({
    cause: {
      zh: `交换机 ${quote(exchange)} 在前面是 ${earlier}，在这里却是 ${type}。`,
      en: `Exchange ${quote(exchange)} is ${earlier} above, but ${type} here.`,
    },
    next: { zh: "一个交换机只有一种类型，请改成一致。", en: "An exchange has one type. Make the rows agree." },
  }),
  badAddress: {
    cause: { zh: "这不是管理 API 的地址。", en: "This is not the URL of a management API." },
    next: {
      zh: "请写成 http://用户名:密码@主机:15672（不是 amqp:// 地址）。密码里的 / # ? 和路径里的 @ 要做百分号编码；也可以把“用户名:密码”原样放进环境变量 KEEL_API_AUTH。",
      en: "Write http://USER:PASSWORD@HOST:15672, not an amqp:// URL. Percent-encode / # ? in the password and @ in the path, or put USER:PASSWORD as it is into KEEL_API_AUTH.",
    },
  },
  noAccount: {
    cause: { zh: "没有给出管理 API 的账号。", en: "No account was given for the management API." },
    next: {
      zh: "请把环境变量 KEEL_API_AUTH 设为“用户名:密码”，或把账号写进地址。",
      en: "Set KEEL_API_AUTH to USER:PASSWORD, or put the account into the URL.",
    },
  },
  noSuchVhost: (name: string, names: string[]): Problem => ({
    cause: { zh: `绑定表里没有 vhost ${quote(name)}。`, en: `The table has no vhost ${quote(name)}.` },
    next: suggest(name, names),
  }),
  unseenVhost: (name: string, names: string[]): Problem => ({
    cause: {
      zh: `vhost ${quote(name)} 不存在，或这个账号没有它的权限。`,
      en: `The vhost ${quote(name)} does not exist, or this account has no permission on it.`,
    },
    next: {
      zh: `账号能看到的有：${listed(names).zh || "（无）"}。用 --vhost 可以只检查其中一个。`,
      en: `The account sees: ${listed(names).en || "(none)"}. --vhost checks one alone.`,
    },
  }),
  whichVhost: (other: string, names: string[]): Problem => ({
    cause: {
      zh: `这个文件有内容没写明属于哪个 vhost，而 ${other} 里有好几个：${listed(names).zh}。`,
      en: `This file does not name its vhost, and ${other} has several: ${listed(names).en}.`,
    },
    next: { zh: "请用 --vhost 指明。", en: "Choose one with --vhost." },
  }),
  promisesNothing: {
    cause: { zh: "这条承诺没有说要保证什么。", en: "This promise does not say what must hold." },
    next: {
      zh: "请加上 reaches: 队列、never-reaches: 队列 或 never-dropped: true。",
      en: "Add reaches: QUEUE, never-reaches: QUEUE or never-dropped: true.",
    },
  },
  promisePattern: (pattern: string): Problem => ({
    cause: {
      zh: `${quote(pattern)} 不是看上去的意思：通配符必须独占一段，点和通配符必须是半角的。`,
      en: `${quote(pattern)} does not mean what it seems to: a wildcard must be a whole word, and dots and wildcards must be ASCII.`,
    },
    next: { zh: "请写成 order.* 或 order.# 这样的形式。", en: "Write it as in order.* or order.#." },
  }),
  promiseHeader: (name: string): Problem => ({
    cause: { zh: `承诺的 headers 里不能有 ${quote(name)}。`, en: `A promise's headers cannot hold ${quote(name)}.` },
    next: {
      zh: "请列出消息都会带的 headers。证明不涵盖带 CC 和 BCC 的消息。",
      en: "List the headers that all the messages carry. Proofs do not cover messages with CC or BCC.",
    },
  }),
  promiseNeedsVhost: (names: string[]): Problem => ({
    cause: {
      zh: `这条承诺没写 vhost，而绑定表里有好几个：${listed(names).zh}。`,
      en: `This promise names no vhost, and the table has several: ${listed(names).en}.`,
    },
    next: { zh: "请给它加上 vhost，或使用 --vhost。", en: "Add vhost to it, or use --vhost." },
  }),
  noPromiseFor: (vhost: string): Problem => ({
    cause: {
      zh: `没有一条承诺是关于 vhost ${quote(vhost)} 的。`,
      en: `No promise is about the vhost ${quote(vhost)}.`,
    },
    next: { zh: "请核对 --vhost 和承诺里的 vhost。", en: "Check --vhost and the promises' vhost." },
  }),
};
