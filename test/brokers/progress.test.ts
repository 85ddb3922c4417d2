import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { environment, HOME, KEEL, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { downloading, mockEngine } from "./mock-engine.ts";
import { output } from "./support.ts";

describeWith("tmux", "progress in a terminal", () => {
  test("a pull is one line that changes, and Ctrl-C gives the cursor back", async () => {
    let send;
    const engine = await mockEngine((sender) => {
      send = sender;
    });
    const socket = join(scratch(), "tmux");
    const env = environment({
      CI: undefined,
      KEEL_HOME: HOME,
      DOCKER_HOST: engine.address,
      KEEL_IMAGE: "mirror.invalid/mq",
    });
    const tmux = (...args) => output("tmux", ["-u", "-S", socket, ...args], { env });
    const screen = () => expect.poll(() => tmux("capture-pane", "-p"), { timeout: 30_000, interval: 100 });
    tmux(
      "new-session",
      "-d",
      "-x",
      "80",
      "-y",
      "10",
      `trap : INT; "${process.execPath}" "${KEEL}" up --broker container; echo "exit $?"; cat`,
    );
    onTestFinished(() => tmux("kill-server"));

    await screen().toContain("正在拉取镜像 mirror.invalid/mq");
    await expect.poll(() => send).toBeDefined();
    for (const megabytes of [10, 60]) {
      send(downloading(megabytes));
      await screen().toMatch(new RegExp(`^. 正在拉取镜像 \\S+  ${megabytes}.0 / 100.0 MB  [\\d.]+s$`));
    }
    tmux("send-keys", "C-c");
    await screen().toContain("exit 130");
    expect(tmux("display-message", "-p", "#{cursor_flag}")).toBe("1");
  });
});
