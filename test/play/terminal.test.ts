import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadScenario } from "../../src/scenario/load.ts";
import { environment, KEEL, scratch } from "../support/cli.ts";
import { describeWith } from "../support/needs.ts";
import { SHOP } from "./typing.ts";

/** `keel play` in a tmux server of its own, between two readings of the terminal's settings. */
async function start(env = {}) {
  const folder = scratch();
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "socket"), ...args], {
      encoding: "utf8",
      env: environment({ KEEL_HOME: folder, LC_ALL: "C.UTF-8", NO_COLOR: "", NODE: process.execPath, KEEL, ...env }),
    });
  const script = `echo earlier; stty -g >before; sh -c 'echo $$ >pid; exec "$NODE" "$KEEL" play'; code=$?; stty -g >after; echo exit $code; cat`;
  tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "sh", "-c", script);
  onTestFinished(() => void tmux("kill-server"));
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const shows = (pattern) => expect.poll(screen, { timeout: 20_000 }).toMatch(pattern);
  const paste = (text) => {
    tmux("set-buffer", text);
    tmux("paste-buffer", "-p");
  };
  await shows("exchange shop topic");
  return { folder, tmux, screen, shows, paste, read: (name) => readFileSync(join(folder, name), "utf8") };
}

describeWith("tmux", "keel play in a terminal", () => {
  test("takes a paste, lights up without colour, and survives a resize", async () => {
    const { tmux, screen, shows, paste } = await start({ NO_COLOR: "1", CI: "true" });
    paste(`${SHOP.join("\r\n")}\nbnd a b\nqueue never\n`);
    await shows(/9 步[\s\S]*粘贴的其余各行没有执行/);
    tmux("send-keys", "-l", "订单.支付.错误");
    await shows(/✓ 订单\.#\.错误 -> 告警 {2}`#` 匹配 `支付`[\s\S]*\n✓ 告警/);
    expect(screen("-e")).not.toContain("\x1b[");
    await expect.poll(() => tmux("display", "-p", "#{cursor_x},#{cursor_y}")).toBe("20,20\n");
    const before = screen();
    tmux("resize-window", "-x", "50", "-y", "15");
    await shows(/^keel play.*\n-- exchange[\s\S]*\n-{50}\n商城> 订单\.支付\.错误\n/);
    tmux("resize-window", "-x", "80", "-y", "24");
    await shows(before);
    tmux("send-keys", "Enter");
    await shows("[m1 订单.支付.错误]");
    tmux("send-keys", "C-z");
    await shows(/9 步[\s\S]*已撤销/);
  });

  test.each([
    ["quit", 0],
    ["C-c", 0],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("%s restores the terminal and keeps the steps", async (how, code) => {
    const { folder, tmux, screen, shows, paste, read } = await start();
    paste("queue 队列\n");
    await shows("未保存");
    if (how.startsWith("SIG")) process.kill(Number(read("pid")), how);
    else tmux("send-keys", how, ...(how === "quit" ? ["Enter"] : []));
    await shows(`exit ${code}`);
    expect(screen("-J")).toMatch(/^earlier\n未保存的步骤已另存.*\n.*play-1\.yaml/);
    expect(read("after")).toBe(read("before"));
    expect(tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1\n");
    expect(loadScenario(join(folder, "play/play-1.yaml")).steps).toMatchObject([{ name: "队列" }]);
  });

  test("prints the steps when it has nowhere to keep them", async () => {
    const { folder, tmux, shows, paste } = await start();
    writeFileSync(join(folder, "play"), "in the way");
    paste("queue 队列\n");
    await shows("未保存");
    tmux("send-keys", "C-c");
    await shows("steps:\n  - queue: { name: 队列 }\nexit 0");
  });
});
