import { engineRunner } from "./engine-runner.ts";
import type { BrokerRequest, Progress, Runner } from "./types.ts";

/** Gets a broker, lends it to `work`, and lets go of it whatever happens. An engine run loads no broker code. */
export async function withRunner<T>(
  request: BrokerRequest,
  progress: Progress,
  work: (runner: Runner) => Promise<T>,
): Promise<T> {
  if (request.broker === "sim") return work(engineRunner(request.rabbitmq));
  const [{ withSite }, { borrowedSite, ownSite }] = await Promise.all([
    import("./real-runner.ts"),
    import("./site.ts"),
  ]);
  if (!["auto", "container", "local"].includes(request.broker)) {
    const { endpointsOf } = await import("./url.ts");
    return withSite(await borrowedSite(endpointsOf(request.broker), progress), [], async () => {}, work);
  }
  const { acquire } = await import("./own/acquire.ts");
  const { broker, passedOver } = await acquire(request, progress);
  if (!broker) return work(engineRunner(request.rabbitmq, passedOver));
  return withSite(ownSite(broker), passedOver, () => broker.release(), work);
}
