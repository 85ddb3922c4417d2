// testcontainers is slow to load, so everything that needs it comes through this module, on demand.
import { GenericContainer, getContainerRuntimeClient, ImageName, type WaitStrategy } from "testcontainers";
import { getAuthConfig } from "testcontainers/build/container-runtime/auth/get-auth-config.js";
import { LOOPBACK } from "./record.ts";

export { getContainerRuntimeClient };

/** keel waits for the broker itself, in the same way for each kind. */
const NO_WAIT: WaitStrategy = {
  waitUntilReady: async () => {},
  withStartupTimeout: () => NO_WAIT,
  isStartupTimeoutSet: () => true,
  getStartupTimeout: () => 0,
};

/** A container that outlives keel, needs no reaper image, and publishes its ports on loopback alone. */
export class LoopbackContainer extends GenericContainer {
  constructor(image: string, ports: Record<number, number>, dataFrom: string | undefined) {
    super(image);
    this.autoCleanup = false;
    this.waitStrategy = NO_WAIT;
    this.withExposedPorts(...Object.keys(ports).map(Number));
    this.hostConfig.PortBindings = Object.fromEntries(
      Object.entries(ports).map(([inner, outer]) => [`${inner}/tcp`, [{ HostIp: LOOPBACK, HostPort: String(outer) }]]),
    );
    if (dataFrom) this.hostConfig.VolumesFrom = [dataFrom];
  }
}

export function fullNameOf(image: string): string {
  return ImageName.fromString(image).string;
}

/** What `docker login` stored for the image's registry. A broken credential helper must not stop a public pull. */
export async function loginFor(image: string, defaultRegistry: string): Promise<object | undefined> {
  return getAuthConfig(ImageName.fromString(image).registry ?? defaultRegistry).catch(() => undefined);
}
