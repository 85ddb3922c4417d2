import { type Text, verbatim } from "./text.ts";

export const doctorText = {
  stateFolder: (folder: string): Text => ({ zh: `状态文件夹：${folder}`, en: `State folder: ${folder}` }),
  usable: { zh: "可用", en: "ready" },
  unusable: { zh: "不可用", en: "not ready" },
  running: (port: number): Text => ({
    zh: `keel 的 broker 正在 127.0.0.1:${port} 上运行。`,
    en: `keel's broker is running on 127.0.0.1:${port}.`,
  }),
  stopped: {
    zh: "keel 的 broker 已停止，下次运行时会重新启动。",
    en: "keel's broker has stopped; the next run starts it again.",
  },
  containerEngine: (version: string, address: string): Text => ({
    zh: `容器引擎 ${version}，位于 ${address}`,
    en: `Container engine ${version} at ${address}`,
  }),
  imagePresent: (image: string): Text => ({ zh: `镜像 ${image} 已在本机。`, en: `The image ${image} is here.` }),
  imageToPull: (image: string): Text => ({
    zh: `镜像 ${image} 还不在本机，第一次运行时会拉取。连不上 Docker Hub 时，请用 --image 指定镜像站。`,
    en: `The image ${image} is not here yet; the first run pulls it. If Docker Hub is out of reach, name a mirror with --image.`,
  }),
  server: (version: string, file: string): Text => ({
    zh: `RabbitMQ ${version}，位于 ${file}`,
    en: `RabbitMQ ${version} at ${file}`,
  }),
  version: (version: string): Text => verbatim(`RabbitMQ ${version}`),
  engine: {
    zh: "内置引擎，不需要安装；结果是模拟的。",
    en: "The built-in engine needs nothing; its results are simulated.",
  },
  auto: (kind: string): Text => ({ zh: `--broker auto 会使用：${kind}`, en: `--broker auto would use: ${kind}` }),
};
