import type { Step } from "../../engine/steps.ts";
import type { Vhost } from "./vhost.ts";

/** Finds each scenario a vhost where it runs as on an empty one, and disturbs nothing of anyone's. */
export interface Place {
  use<T>(steps: readonly Step[], keep: boolean, work: (vhost: Vhost) => Promise<T>): Promise<T>;
  /** Removes whatever was not to be kept. Also after a failure or an interrupt. */
  close(): Promise<void>;
}
