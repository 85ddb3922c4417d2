import { RabbitMQContainer } from "@testcontainers/rabbitmq";
import { connect } from "amqplib";
import { elapsedMs } from "./measure.ts";

/** The stock settings, but for the address: a benchmark must not open a `guest` account to the network. */
class LoopbackContainer extends RabbitMQContainer {
  protected override async beforeContainerCreated(): Promise<void> {
    for (const bindings of Object.values<{ HostIp?: string }[]>(this.hostConfig.PortBindings)) {
      for (const binding of bindings) binding.HostIp = "127.0.0.1";
    }
  }
}

/** The time to start a stock container and do `work` on it. Removing it is not counted. */
export async function onStockContainerMs(work: (amqpUrl: string) => unknown): Promise<number> {
  const container = new LoopbackContainer(process.env.KEEL_IMAGE ?? "rabbitmq:4.3-management");
  const start = performance.now();
  const started = await container.withStartupTimeout(120_000).start();
  const bootMs = performance.now() - start;
  try {
    return bootMs + (await elapsedMs(() => work(started.getAmqpUrl())));
  } finally {
    await started.stop();
  }
}

/** From start to the first connection. */
export function stockBootMs(): Promise<number> {
  return onStockContainerMs(async (url) => (await connect(url)).close());
}
