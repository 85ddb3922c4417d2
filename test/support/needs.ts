import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "vitest";

export function onPath(...names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return candidates.find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

const CHECKS = {
  docker: () =>
    spawnSync("docker", ["info", "--format", "{{.OSType}}"], { encoding: "utf8" }).stdout?.trim() === "linux",
  "rabbitmq-server": () => onPath("rabbitmq-server", "rabbitmq-server.bat"),
  broker: () => CHECKS.docker() || CHECKS["rabbitmq-server"](),
  chromium: () => onPath("chromium", "chromium-browser", "google-chrome"),
  tmux: () => onPath("tmux"),
  git: () => onPath("git", "git.exe"),
  bash: () => onPath("bash"),
  zsh: () => onPath("zsh"),
  fish: () => onPath("fish"),
  pika: () => spawnSync("python3", ["-c", "import pika"]).status === 0,
};

/** A suite that needs programs. Without them it is skipped and says so; under KEEL_TEST_ALL it fails. */
export function describeWith(needs, name, suite) {
  const missing = [needs].flat().filter((need) => !CHECKS[need]());
  if (missing.length === 0) return describe(name, suite);
  const reason = `${name}: needs ${missing.join(", ")}`;
  if (!process.env.KEEL_TEST_ALL) {
    process.stderr.write(`skipped ${reason}\n`);
    return test.skip(reason, () => {});
  }
  return test(name, () => {
    throw new Error(reason);
  });
}
