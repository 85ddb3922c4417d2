import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote, type Text } from "./text.ts";

export const labText = {
  heading: (id: string, title: Text): Text => ({ zh: `实验 ${id}  ${title.zh}`, en: `Lab ${id}  ${title.en}` }),
  legend: {
    zh: "带编号的是操作步骤：<- 表示从哪里接收，交换机 '' 是默认交换机。\n消息写作 (key, 正文)，两者相同时只写 key。",
    en: "Numbered lines are steps: <- means receives from, '' is the default exchange.\nA message is (key, body), or just its key where the two are equal.",
  },
  question: { zh: "问题  ", en: "Question: " },
  conclusion: { zh: "结论  ", en: "Conclusion: " },
  erratum: { zh: "勘误  ", en: "Erratum: " },
  note: { zh: "补充  ", en: "Note: " },
  notRun: { zh: "未运行  ", en: "Not run: " },
  version: { zh: "版本  ", en: "Version: " },
  warning: { zh: "注意  ", en: "Warning: " },
  onLabVersion: (here: string, course: string): Text => ({
    zh: `以上是 RabbitMQ ${here} 的行为。课程用的 ${course} 与它不同，按引擎模拟是：`,
    en: `That is what RabbitMQ ${here} does. The course's ${course} differs; as the engine simulates it:`,
  }),
  surprising: (id: string): Text => ({
    zh: `这个 broker 的结果和预期不同，下面的结论未必适用。可能是策略（policy）或别的程序影响了这些队列；keel verify ${id} 会隔离重跑并列出差异。`,
    en: `This is not the expected result, so the conclusion may not hold. A policy or another program may be acting on these queues; keel verify ${id} runs it apart and shows any difference.`,
  }),
  noUtilisation: {
    zh: "没有读取消费者利用率：这需要 rabbitmqctl，keel 不会对别人的 broker 这样做。",
    en: "Utilisation was not read: that takes rabbitmqctl, which keel never runs on someone else's broker.",
  },
  predict: { zh: "先预测结果，再按回车揭晓。", en: "Predict the result, then press Enter to see it." },
  running: (name: string): Text => ({
    zh: `正在运行 ${name}，重启和告警需要几秒钟`,
    en: `Running ${name}; a restart or an alarm takes some seconds`,
  }),
  bindings: {
    zh: "绑定表（格式同 rabbitmqctl list_bindings）",
    en: "Bindings, as rabbitmqctl list_bindings prints them",
  },
  simulatedBindings: {
    zh: "绑定表（由引擎推算，不是从 broker 读到的）",
    en: "Bindings, worked out by the engine and not read from a broker",
  },
  lookAround: {
    zh: "拓扑留在 vhost /lab 里。keel up 显示管理页面和连接方式，keel down 全部删除。",
    en: "The topology stays in the vhost /lab. keel up shows the management page and how to connect; keel down removes everything.",
  },
  exercises: (id: string): Text => ({
    zh: `做练习：keel start ${id} --student 你的学号`,
    en: `For the exercises: keel start ${id} --student YOUR-NUMBER`,
  }),
  howToRun: (id: string, name: string): Text => ({
    zh: `运行一个实验：keel lab ${id}\n只运行一项：  keel lab ${id} --only ${name}\n先猜再看：    keel lab ${id} --step`,
    en: `Run a lab:      keel lab ${id}\nOne experiment: keel lab ${id} --only ${name}\nPredict first:  keel lab ${id} --step`,
  }),
  unknownExperiment: (id: string, name: string, names: readonly string[]): Problem => ({
    cause: { zh: `实验 ${id} 里没有 ${quote(name)} 这一项。`, en: `Lab ${id} has no experiment ${quote(name)}.` },
    next: suggest(name, names),
  }),
  needsId: (flag: string): Problem => ({
    cause: { zh: `--${flag} 需要指明是哪个实验。`, en: `--${flag} needs a lab.` },
    next: {
      zh: "请写上编号，例如 keel lab 01；keel lab 会列出全部实验。",
      en: "Give its id, as in keel lab 01; keel lab lists them.",
    },
  }),
  noLabs: {
    cause: { zh: "这个文件夹里没有实验。", en: "This folder holds no lab." },
    next: {
      zh: "实验是 01-routing.yaml 这样命名的 YAML 文件。",
      en: "A lab is a YAML file with a name such as 01-routing.yaml.",
    },
  },
};
