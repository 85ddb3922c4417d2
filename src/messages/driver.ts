import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

const USE_OWN: Text = {
  zh: "请改用 keel 自己的 broker（--broker container 或 local）。",
  en: "Use a broker of keel's own instead (--broker container or local).",
};

export const driverText = {
  unknownKind: (): Problem => ({
    cause: {
      zh: "--broker（或 KEEL_BROKER）的值既不是已知的种类，也不是合法的 AMQP 地址。",
      en: "The value of --broker (or KEEL_BROKER) is neither a known kind nor a valid AMQP URL.",
    },
    next: {
      zh: "请用 auto、container、local、sim 或 amqp://主机:端口/vhost；密码和 vhost 里的特殊字符要做百分号编码（/ 写成 %2F）。",
      en: "Use auto, container, local, sim or amqp://host:port/vhost. Percent-encode special characters in the password and the vhost (/ is %2F).",
    },
  }),
  cannotConnect: (address: string, detail: string): Problem => ({
    cause: { zh: `连不上 ${address}：${detail}`, en: `Cannot connect to ${address}: ${detail}` },
    next: {
      zh: "请确认 broker 在运行，并核对地址、账号和 vhost（/lab 在地址里写成 %2Flab）。",
      en: "Check that the broker is running, and check the address, the account and the vhost (/lab is %2Flab in a URL).",
    },
  }),
  lost: (detail: string): Problem => ({
    cause: {
      zh: `与 broker 的连接中断了，因此没有结果：${detail}`,
      en: `The broker was lost, so there is no result: ${detail}`,
    },
    next: { zh: "请重新运行；keel doctor 可以检查环境。", en: "Run it again; keel doctor checks the set-up." },
  }),
  blocked: (reason: string): Problem => ({
    cause: {
      zh: `broker 正处于资源告警（${reason}），不接受发布。`,
      en: `The broker is under a resource alarm (${reason}) and accepts no publish.`,
    },
    next: { zh: "请为它腾出内存或磁盘空间后重试。", en: "Free memory or disk space for it and try again." },
  }),
  restless: (seconds: number): Problem => ({
    cause: {
      zh: `broker 在 ${seconds} 秒内没有稳定下来，因此没有结果。`,
      en: `The broker did not come to rest within ${seconds} s, so there is no result.`,
    },
    next: {
      zh: "请检查死信是否在循环，以及是否有别的程序在使用这些队列。",
      en: "Check whether dead letters loop, and whether another program is using these queues.",
    },
  }),
  management: (address: string, detail: string): Problem => ({
    cause: { zh: `管理 API ${address} 请求失败：${detail}`, en: `The management API at ${address} failed: ${detail}` },
    next: {
      zh: "请核对地址、账号和 vhost，并确认已启用 rabbitmq_management 插件、账号带有 management 标签。",
      en: "Check the address, the account and the vhost, that rabbitmq_management is enabled, and that the account has the management tag.",
    },
  }),
  nameInUse: (name: string): Problem => ({
    cause: {
      zh: `keel 无法在这个 broker 上建临时 vhost，而地址里的 vhost 已经有 ${quote(name)}；keel 不会动别人的东西。`,
      en: `keel cannot make a throwaway vhost on this broker, and the URL's vhost already has ${quote(name)}, which keel will not touch.`,
    },
    next: {
      zh: `请换一个空的 vhost，或使用管理员账号（管理端口不同则设置 KEEL_MANAGEMENT_URL）。或者${USE_OWN.zh.slice(1)}`,
      en: "Give an empty vhost or an administrator's account (and KEEL_MANAGEMENT_URL for an unusual management port), or use --broker container or local.",
    },
  }),
  cannotRun: (why: Text): Problem => ({ cause: why, next: USE_OWN }),
  needsControl: {
    zh: "重启、告警和读取消费者利用率需要 rabbitmqctl，keel 不会对别人的 broker 这样做。",
    en: "A restart, an alarm or a reading of utilisation takes rabbitmqctl, which keel never runs on someone else's broker.",
  },
  needsManagement: {
    zh: "需要管理插件的 HTTP API，但 keel 在这个 broker 上没有找到（可设置 KEEL_MANAGEMENT_URL）。",
    en: "It needs the management plugin's HTTP API, which keel did not find on this broker (KEEL_MANAGEMENT_URL names it).",
  },
  waitingForVhost: { zh: "等待另一个 keel 用完这个 vhost", en: "Waiting for another keel to finish with this vhost" },
};
