import type { Problem } from "./errors.ts";
import type { Text } from "./text.ts";

const START_ENGINE: Text = {
  zh: "请启动 Docker（Docker Desktop、colima start 或 podman machine start）后重试。",
  en: "Start Docker (Docker Desktop, colima start or podman machine start) and try again.",
};

const USE_MIRROR: Text = {
  zh: "请用 --image（或 KEEL_IMAGE）指定镜像站里的一份，例如 --image 镜像站地址/library/rabbitmq:4.3-management",
  en: "Name a mirror's copy with --image (or KEEL_IMAGE), as in --image YOUR-MIRROR/library/rabbitmq:4.3-management",
};

const UNREACHABLE: Record<string, (address: string) => Problem> = {
  EACCES: (address) => ({
    cause: { zh: `当前用户无权使用 Docker（${address}）。`, en: `This user may not use Docker at ${address}.` },
    next: {
      zh: "请把自己加入 docker 用户组后重新登录，或改用 rootless Docker。",
      en: "Join the docker group and log in again, or use rootless Docker.",
    },
  }),
  REMOTE: (address) => ({
    cause: {
      zh: `${address} 不是本机上的 Docker，而 keel 的 broker 只监听 127.0.0.1。`,
      en: `${address} is not a Docker engine on this machine, and keel's broker listens on 127.0.0.1 only.`,
    },
    next: {
      zh: "请让 DOCKER_HOST 或 docker context 指向本机，或改用 --broker amqp://…",
      en: "Point DOCKER_HOST or the docker context at this machine, or use --broker amqp://…",
    },
  }),
};

export const containerText = {
  noEngine: (platform: NodeJS.Platform): Problem => {
    const page = `https://docs.docker.com/${platform === "linux" ? "engine/install" : "desktop"}/`;
    const podman = platform === "linux" ? "systemctl --user start podman.socket" : "podman machine start";
    return {
      cause: { zh: "没有找到正在运行的 Docker 或 Podman。", en: "No running Docker or Podman was found." },
      next: {
        zh: `请安装并启动 Docker：${page}\n若用 Podman，请运行 ${podman}`,
        en: `Install and start Docker: ${page}\nWith Podman, run ${podman}`,
      },
    };
  },
  unreachable: (address: string, code: string): Problem =>
    UNREACHABLE[code]?.(address) ?? {
      cause: { zh: `Docker 没有在运行（${address}，${code}）。`, en: `Docker is not running (${address}, ${code}).` },
      next: START_ENGINE,
    },
  silent: (seconds: number): Problem => ({
    cause: { zh: `Docker 过了 ${seconds} 秒仍无响应。`, en: `Docker did not answer within ${seconds} s.` },
    next: { zh: "请重启 Docker 后重试。", en: "Restart Docker and try again." },
  }),
  failed: (detail: string): Problem => ({
    cause: { zh: `Docker 出错：${detail}`, en: `Docker failed: ${detail}` },
    next: {
      zh: "请确认 Docker 正在运行后重试；keel doctor 可以帮你检查。",
      en: "Make sure that Docker is running and try again; keel doctor checks it.",
    },
  }),
  windowsContainers: {
    cause: { zh: "Docker 正处于 Windows 容器模式。", en: "Docker is set to run Windows containers." },
    next: {
      zh: "请在 Docker Desktop 的菜单里选择 Switch to Linux containers。",
      en: "Choose Switch to Linux containers in Docker Desktop's menu.",
    },
  },
  pulling: (image: string): Text => ({ zh: `正在拉取镜像 ${image}`, en: `Pulling ${image}` }),
  stalled: (seconds: number): Text => ({ zh: `${seconds} 秒内没有任何进展`, en: `it stalled for ${seconds} s` }),
  pullFailed: (image: string, reason: Text): Problem => ({
    cause: { zh: `无法拉取镜像 ${image}：${reason.zh}`, en: `The image ${image} could not be pulled: ${reason.en}` },
    next: USE_MIRROR,
  }),
  pullSkipped: (image: string, reason: Text): Problem => ({
    cause: {
      zh: `镜像 ${image} 不久前拉取失败，这次没有再试：${reason.zh}`,
      en: `The image ${image} failed to pull a short while ago, so keel did not try again: ${reason.en}`,
    },
    next: {
      zh: `${USE_MIRROR.zh}；或用 keel up --broker container 再拉取一次。`,
      en: `${USE_MIRROR.en}; or pull again with keel up --broker container.`,
    },
  }),
};
