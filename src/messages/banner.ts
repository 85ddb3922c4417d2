import { KIND_NAMES } from "./own-broker.ts";
import type { Text } from "./text.ts";

export const bannerText = {
  real: (kind: keyof typeof KIND_NAMES, version: string): Text => ({
    zh: `broker: ${kind}（${KIND_NAMES[kind].zh}），真实的 RabbitMQ ${version}`,
    en: `broker: ${kind}, a real RabbitMQ ${version}`,
  }),
  simulated: (version: string): Text => ({
    zh: `broker: sim（引擎模拟，不是真实的 broker），遵循 RabbitMQ ${version} 的规则`,
    en: `broker: sim, the engine's simulation of RabbitMQ ${version}, not a real broker`,
  }),
  getRealBroker: {
    zh: "想用真实的 broker：装好 Docker 或 rabbitmq-server 后加 --broker auto 运行；keel doctor 会告诉你还缺什么。",
    en: "For a real broker, install Docker or rabbitmq-server and run with --broker auto; keel doctor says what is missing.",
  },
};
