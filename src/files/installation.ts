import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const KEEL_VERSION: string = manifest.version;

/** The folder that holds `dist`, `labs` and `graders`. Sources and bundled chunks both lie two levels below it. */
export const KEEL_ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
