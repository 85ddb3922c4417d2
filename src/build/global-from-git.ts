import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };

// `npm install --global GIT_URL` prepares its temporary clone with a second npm, which inherits `--global` and so
// installs a link to the clone. The package would then be unpacked through that link, and deleted with the clone.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  const installed = join(execSync("npm root --global", { encoding: "utf8" }).trim(), manifest.name);
  if (existsSync(installed) && realpathSync(installed) === realpathSync(".")) {
    rmSync(installed);
    mkdirSync(installed);
  }
}
