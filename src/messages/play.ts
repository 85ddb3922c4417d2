import type { Death } from "../engine/events.ts";
import type { Problem } from "./errors.ts";
import { describeDeath, journeyText } from "./journey.ts";
import { suggest } from "./nearest.ts";
import { USAGE } from "./play-help.ts";
import { inBoth, quote, type Text } from "./text.ts";

type Command = keyof typeof USAGE;

const KINDS = {
  exchange: { zh: " exchange", en: "exchange" },
  queue: { zh: "队列", en: "queue" },
  consumer: { zh: "消费者", en: "consumer" },
};
const NOTHING_CHANGED: Text = { zh: "这一步没有记入场景。", en: "The step was not added." };

function usage(command: Command): Text {
  return { zh: `写法：${USAGE[command].form.zh}`, en: `Write: ${USAGE[command].form.en}` };
}

function example(typed: string): Text {
  return { zh: `例如 ${typed}`, en: `For example: ${typed}` };
}

export const playProblem = {
  noTerminal: {
    cause: { zh: "keel play 需要一个交互式终端。", en: "keel play needs an interactive terminal." },
    next: {
      zh: "请直接在终端里运行，不要接管道（Windows 上用 PowerShell 或 cmd）；脚本里请用 keel explain 或 keel run。",
      en: "Run it in one, with no pipe (on Windows, PowerShell or cmd). In a script use keel explain or keel run.",
    },
  },
  tooLong: (limit: number): Problem => ({
    cause: { zh: `一行不能超过 ${limit} 个字符。`, en: `A line cannot be longer than ${limit} characters.` },
    next: { zh: "更长的内容请写进场景文件。", en: "Put anything longer in a scenario file." },
  }),
  incomplete: (command: Command): Problem => ({
    cause: { zh: `${command} 还没写完。`, en: `${command} needs more.` },
    next: usage(command),
  }),
  surplus: (word: string, command: Command): Problem => ({
    cause: {
      zh: `多出了 ${quote(word)}；含空格的名字要加引号。`,
      en: `${quote(word)} is one word too many; quote a name with spaces.`,
    },
    next: usage(command),
  }),
  unclear: (first: string, second: string, commands: readonly string[]): Problem => ({
    cause: {
      zh: `${quote(first)} 不是命令；如果它是 key，${quote(second)} 应写成 消息头=值。`,
      en: `${quote(first)} is no command. If it is a key, ${quote(second)} must be header=value.`,
    },
    next: suggest(first, commands),
  }),
  unknownOption: (name: string, known: readonly string[]): Problem => ({
    cause: { zh: `这里没有选项 ${quote(name)}。`, en: `There is no option ${quote(name)} here.` },
    next: suggest(
      `--${name}`,
      known.map((each) => `--${each}`),
    ),
  }),
  unknownArgument: (name: string, known: readonly string[]): Problem => ({
    cause: {
      zh: `${quote(name)} 既不是简写，也不是 x- 开头的参数。`,
      en: `${quote(name)} is neither a short name nor an x- argument.`,
    },
    next: suggest(name, known),
  }),
  unknownType: (type: string, types: readonly string[]): Problem => ({
    cause: { zh: `这里没有 ${quote(type)} 类型的 exchange。`, en: `There is no exchange type ${quote(type)} here.` },
    next: suggest(type, types),
  }),
  noValue: (name: string): Problem => ({
    cause: { zh: `--${name} 后面缺少值。`, en: `--${name} needs a value.` },
    next: example(`--${name}=1`),
  }),
  notASwitch: (name: string): Problem => ({
    cause: { zh: `--${name} 只能是 true 或 false。`, en: `--${name} is true or false.` },
    next: example(`--${name}=false`),
  }),
  notANumber: (name: string): Problem => ({
    cause: { zh: `--${name} 应是非负整数。`, en: `--${name} takes a whole number.` },
    next: example(`--${name}=1`),
  }),
  notADuration: (typed: string): Problem => ({
    cause: { zh: `${quote(typed)} 不是时长。`, en: `${quote(typed)} is not a length of time.` },
    next: example("500ms, 5s, 2min"),
  }),
  noSuch: (kind: keyof typeof KINDS, name: string | undefined, names: readonly string[]): Problem => {
    const { zh, en } = KINDS[kind];
    const maker = kind === "consumer" ? "consume" : kind;
    if (names.length === 0) return { cause: { zh: `还没有${zh}。`, en: `There is no ${en} yet.` }, next: usage(maker) };
    const cause =
      name === undefined
        ? { zh: `请指明是哪个${zh}。`, en: `Say which ${en}.` }
        : { zh: `没有名为 ${quote(name)} 的${zh}。`, en: `There is no ${en} ${quote(name)}.` };
    return { cause, next: suggest(name ?? "", names.filter(Boolean)) };
  },
  noBinding: {
    cause: { zh: "没有这条绑定。", en: "There is no such binding." },
    next: { zh: "key 和消息头条件要与 bind 时完全相同。", en: "Give the very key and headers that it was bound with." },
  },
  notHeld: (body: string | undefined, bodies: readonly string[]): Problem =>
    body === undefined || bodies.length === 0
      ? {
          cause: { zh: "没有等待确认的消息。", en: "No message is waiting for an ack." },
          next: { zh: "消息要先由 consume 启动的消费者收到。", en: "A consumer must hold one first: see consume." },
        }
      : {
          cause: { zh: `没有等待确认的消息 ${quote(body)}。`, en: `No message ${quote(body)} is waiting for an ack.` },
          next: suggest(body, bodies),
        },
  refused: (code: number, reason: string): Problem => ({
    cause: journeyText.refused(code, reason),
    next: NOTHING_CHANGED,
  }),
  unmodelled: (feature: string): Problem => ({
    cause: { zh: `引擎没有模拟 ${feature}。`, en: `The engine does not model ${feature}.` },
    next: {
      zh: "请把它写进场景文件，用 keel run 在真实 broker 上运行。",
      en: "Put it in a scenario file, and keel run that on a real broker.",
    },
  }),
};

export const effectText = {
  delivered: (body: string, consumer: string, again: boolean): Text =>
    inBoth((lang) => `${body}: ${journeyText.delivered(consumer)[lang]}${again ? " (redelivered)" : ""}`),
  deadLetter: (body: string, death: Death, queue: string): Text => ({
    zh: `${body}: ${describeDeath(death).zh}，作为死信进入 ${queue}`,
    en: `${body}: ${describeDeath(death).en}, and dead-lettered to ${queue}`,
  }),
  acked: (body: string, queue: string): Text => ({
    zh: `${body}: 已确认，从 ${queue} 删除`,
    en: `${body}: acknowledged, and removed from ${queue}`,
  }),
  purge: (body: string, queue: string): Text => ({
    zh: `${body}: 已从 ${queue} 清除`,
    en: `${body}: purged from ${queue}`,
  }),
  delete: (body: string, queue: string): Text => ({
    zh: `${body}: 随 ${queue} 一起删除`,
    en: `${body}: deleted with ${queue}`,
  }),
  restart: (body: string, queue: string): Text => ({
    zh: `${body}: 重启后从 ${queue} 消失（消息要 --persistent，队列要 durable）`,
    en: `${body}: lost from ${queue} (it takes --persistent and a durable queue)`,
  }),
  died: (body: string, death: Death, target: { name: string; exists: boolean } | undefined): Text => {
    const cause = describeDeath(death);
    let loss: Text = { zh: "队列没有 dlx", en: "the queue has no dlx" };
    if (target?.exists)
      loss = {
        zh: `发往 ${target.name} 的死信没有留在任何队列`,
        en: `no queue kept the dead letter sent to ${target.name}`,
      };
    else if (target)
      loss = {
        zh: `死信 exchange ${target.name} 不存在`,
        en: `the dead-letter exchange ${target.name} does not exist`,
      };
    return {
      zh: `${body}: ${cause.zh}，就此丢失：${loss.zh}`,
      en: `${body}: ${cause.en}, and is lost: ${loss.en}`,
    };
  },
};

function shellWord(file: string): string {
  return /^[\p{L}\p{N}_./-]+$/u.test(file) ? file : `"${file}"`;
}

export const playText = {
  added: (number: number, step: string): Text => inBoth((lang) => `${journeyText.step(number)[lang]}  ${step}`),
  undo: (step: string | undefined): Text =>
    step ? { zh: `已撤销 ${step}`, en: `Undid ${step}` } : { zh: "没有可撤销的步骤", en: "There is nothing to undo" },
  redo: (step: string | undefined): Text =>
    step ? { zh: `已重做 ${step}`, en: `Redid ${step}` } : { zh: "没有可重做的步骤", en: "There is nothing to redo" },
  saved: (file: string): Text => ({
    zh: `已保存。在真实 broker 上重放：keel run ${shellWord(file)}`,
    en: `Saved. Replay it on a real broker: keel run ${shellWord(file)}`,
  }),
  realTime: (duration: string): Text => ({
    zh: `真实 broker 的时钟不能快进，重放时会真的等 ${duration}`,
    en: `A real broker's clock cannot be moved, so the replay really waits ${duration}`,
  }),
  rescued: (file: string): Text => ({
    zh: `未保存的步骤已另存。下次继续：\n  keel play ${shellWord(file)}`,
    en: `Your unsaved steps were kept. To go on:\n  keel play ${shellWord(file)}`,
  }),
  earlier: (file: string): Text => ({
    zh: `上次自动保存的步骤：keel play ${shellWord(file)}`,
    en: `The steps that were last kept for you: keel play ${shellWord(file)}`,
  }),
  notRescued: {
    zh: "未保存的步骤写不进状态文件夹，请把下面的内容存成 .yaml 文件：",
    en: "Your unsaved steps could not be written to the state folder. Save this as a .yaml file:",
  },
  pasteStopped: { zh: "粘贴的其余各行没有执行", en: "The rest of the paste was not run" },
  otherExperiments: (names: readonly string[]): Text =>
    inBoth((lang) => journeyText.otherParts("experiment")[lang] + names.join(", ")),
  simplified: (count: number, first: string): Text => ({
    zh: `${first} 等 ${count} 个队列引擎模拟不了（如 quorum），已换成不带参数的经典队列`,
    en: `Queues that the engine cannot model, such as quorum ones, are plain classic queues here: ${count}, starting with ${first}`,
  }),
  leftOut: (count: number, first: string): Text => ({
    zh: `略去了 ${count} 条被拒绝或无法模拟的声明，第一条：${first}`,
    en: `Declarations left out as refused or not modelled: ${count}, starting with ${first}`,
  }),
};
