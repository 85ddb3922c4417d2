import { KIND_NAMES } from "./own-broker.ts";
import type { Text } from "./text.ts";

export const accessText = {
  management: { zh: "管理页面", en: "Management" },
  username: { zh: "用户名", en: "User" },
  password: { zh: "密码", en: "Password" },
  pika: { zh: "用 Python（pika）连接：", en: "From Python, with pika:" },
  variables: (shell: string): Text => ({
    zh: `课程里 curl 命令用到的变量（${shell}）：`,
    en: `For the course's curl calls, in ${shell}:`,
  }),
  afterwards: {
    zh: "broker 会一直运行。查看绑定：keel ctl list_bindings -p /lab；删除：keel down",
    en: "It stays up. Look with keel ctl list_bindings -p /lab; remove it with keel down",
  },
  removed: (kind: "container" | "local"): Text => ({
    zh: `已删除 keel 的 broker（${KIND_NAMES[kind].zh}）及其数据。`,
    en: `Removed keel's broker (${KIND_NAMES[kind].en}) and its data.`,
  }),
  nothingToRemove: { zh: "keel 没有 broker 需要删除。", en: "keel has no broker to remove." },
};
