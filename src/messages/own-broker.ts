import { stripVTControlCharacters } from "node:util";
import { describeProblem, type Problem } from "./errors.ts";
import { inBoth, type Text } from "./text.ts";

type Kind = "container" | "local";

export const KIND_NAMES: Record<Kind | "url", Text> = {
  container: { zh: "容器", en: "container" },
  local: { zh: "本机节点", en: "local node" },
  url: { zh: "外部地址", en: "URL" },
};

const START_OVER: Text = {
  zh: "请再试一次。若仍然失败，运行 keel doctor 检查，或用 keel down 删除这个 broker 后重来。",
  en: "Try again. If it still fails, check with keel doctor, or remove this broker with keel down and start over.",
};

const INSTALL_SERVER: Partial<Record<NodeJS.Platform, Text>> = {
  win32: {
    zh: "请按 https://www.rabbitmq.com/docs/install-windows 安装，再把它的 sbin 文件夹加入 PATH。",
    en: "Install it as in https://www.rabbitmq.com/docs/install-windows and add its sbin folder to PATH.",
  },
  darwin: {
    zh: "请运行 brew install rabbitmq，并确认 Homebrew 的 sbin 文件夹在 PATH 里。",
    en: "Run brew install rabbitmq, and make sure that Homebrew's sbin folder is on PATH.",
  },
};

/** The lines of a log that say what went wrong, or else its end. */
function gist(log: string): string {
  const lines = stripVTControlCharacters(log)
    .split(/\r?\n/)
    .map((line) =>
      line
        .replace(/^.*?\[\w+\] <[\d.]+>/, "")
        .trim()
        .slice(0, 200),
    );
  const said = [...new Set(lines)].filter((line) => /[a-z]/i.test(line));
  const failure = said.findIndex((line) => line.includes("BOOT FAILED"));
  return (failure < 0 ? said.slice(-4) : said.slice(failure + 1, failure + 5)).map((line) => `\n  ${line}`).join("");
}

export const ownText = {
  waiting: { zh: "另一个 keel 正在使用 broker，等它结束", en: "Waiting for another keel to finish with the broker" },
  starting: (kind: Kind): Text => ({
    zh: `正在启动 RabbitMQ（${KIND_NAMES[kind].zh}）`,
    en: `Starting RabbitMQ (${KIND_NAMES[kind].en})`,
  }),
  startingAfresh: {
    zh: "RabbitMQ 无法用原有数据启动；已把旧数据另存，正在用空数据启动",
    en: "RabbitMQ will not start on its old data; setting that aside and starting empty",
  },
  clearingAlarms: { zh: "正在解除上次运行留下的告警", en: "Clearing an alarm that an earlier run left" },
  bootFailed: (kind: Kind, log: string): Problem => ({
    cause: {
      zh: `RabbitMQ（${KIND_NAMES[kind].zh}）在启动过程中退出了。${gist(log)}`,
      en: `RabbitMQ (${KIND_NAMES[kind].en}) ended while it was starting.${gist(log)}`,
    },
    next: START_OVER,
  }),
  bootTimedOut: (kind: Kind, seconds: number): Problem => ({
    cause: {
      zh: `RabbitMQ（${KIND_NAMES[kind].zh}）过了 ${seconds} 秒仍未在 127.0.0.1 上响应。`,
      en: `RabbitMQ (${KIND_NAMES[kind].en}) did not answer on 127.0.0.1 within ${seconds} s.`,
    },
    next: START_OVER,
  }),
  ctlFailed: (command: string, output: string): Problem => ({
    cause: {
      zh: `rabbitmqctl ${command} 失败了。${gist(output)}`,
      en: `rabbitmqctl ${command} failed.${gist(output)}`,
    },
    next: START_OVER,
  }),
  noServer: (platform: NodeJS.Platform): Problem => ({
    cause: { zh: "PATH 里没有 rabbitmq-server。", en: "There is no rabbitmq-server on PATH." },
    next: INSTALL_SERVER[platform] ?? {
      zh: "请安装 RabbitMQ：https://www.rabbitmq.com/docs/download",
      en: "Install RabbitMQ: https://www.rabbitmq.com/docs/download",
    },
  }),
  brokenInstall: (server: string, output: string): Problem => ({
    cause: {
      zh: `${server} 所在的 RabbitMQ 无法运行。${gist(output)}`,
      en: `The RabbitMQ of ${server} does not run.${gist(output)}`,
    },
    next: {
      zh: "请安装与它匹配的 Erlang（Windows 上还要设置 ERLANG_HOME）：https://www.rabbitmq.com/docs/which-erlang",
      en: "Install an Erlang that suits it (on Windows, also set ERLANG_HOME): https://www.rabbitmq.com/docs/which-erlang",
    },
  }),
  otherImage: (current: string, wanted: string): Problem => ({
    cause: {
      zh: `keel 现有的容器用的是镜像 ${current}，不是 ${wanted}。`,
      en: `keel's container has the image ${current}, not ${wanted}.`,
    },
    next: {
      zh: "要换镜像，请先运行 keel down（其中的队列和消息会一并删除）。",
      en: "To change it, run keel down first, which also removes its queues and messages.",
    },
  }),
  noPorts: {
    cause: { zh: "127.0.0.1 上没有可供 broker 使用的空闲端口。", en: "No ports are free for the broker on 127.0.0.1." },
    next: {
      zh: "请确认防火墙或安全软件允许使用 16000 到 32000 的端口。",
      en: "Make sure that no firewall or security software blocks the ports from 16000 to 32000.",
    },
  },
  notRunning: {
    cause: { zh: "keel 的 broker 没有在运行。", en: "keel's broker is not running." },
    next: { zh: "请先运行 keel up 或 keel lab 01。", en: "Run keel up or keel lab 01 first." },
  },
  outOfReach: {
    cause: {
      zh: "keel 的 broker 仍在运行，但不在当前这个 Docker（或这个用户）名下。",
      en: "keel's broker is running, but not under this Docker engine or this user.",
    },
    next: {
      zh: "请换回启动它时的 DOCKER_HOST、docker context 和用户。",
      en: "Go back to the DOCKER_HOST, docker context and user that started it.",
    },
  },
  notOwnKind: {
    cause: {
      zh: "这个命令只管理 keel 自己的 broker，而 --broker（或 KEEL_BROKER）指的是别的。",
      en: "This command is for keel's own broker, and --broker (or KEEL_BROKER) names something else.",
    },
    next: { zh: "请加上 --broker auto、container 或 local。", en: "Add --broker auto, container or local." },
  },
  noneToBeHad: (problems: Problem[]): Problem => ({
    cause: inBoth((lang) => problems.map((problem) => describeProblem(problem, undefined, lang)).join("\n")),
    next: {
      zh: "没有可用的真实 broker。解决以上任意一项即可；实验也可以加 --broker sim 用引擎模拟。",
      en: "No real broker is to be had. Mend one of the above, or simulate the labs with --broker sim.",
    },
  }),
  newerState: {
    cause: { zh: "这个文件是更新版本的 keel 写的。", en: "A newer keel wrote this file." },
    next: { zh: "请升级 keel，或用那个版本运行 keel down。", en: "Upgrade keel, or run keel down with that version." },
  },
  aboutFile: (file: string, { cause, next }: Problem): Problem => ({
    cause: inBoth((lang) => `${file}: ${cause[lang]}`),
    next: {
      zh: `${next.zh}也可以用 KEEL_HOME 换一个状态文件夹。`,
      en: `${next.en} KEEL_HOME moves keel's state folder.`,
    },
  }),
};
