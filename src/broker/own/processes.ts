import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { runProgram, WINDOWS } from "./programs.ts";

export interface Process {
  pid: number;
  command: string;
}

const WINDOWS_LISTING = "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1}' -f $_.ProcessId, $_.CommandLine }";

/** Processes are found by what they run, since a stored id may be a stranger's after a reboot. */
export async function processesWith(mark: string): Promise<Process[]> {
  return (await allProcesses()).filter(({ command }) => command.includes(mark));
}

/** Signals the processes, and says whether they all ended in time. */
export async function end(mark: string, signal: NodeJS.Signals, seconds: number): Promise<boolean> {
  const signalled = new Set<number>();
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(40)) {
    const found = await processesWith(mark);
    if (found.length === 0) return true;
    for (const { pid } of found.filter(({ pid }) => !signalled.has(pid))) {
      signalled.add(pid);
      try {
        process.kill(pid, signal);
      } catch {
        // It has just ended.
      }
    }
  }
  return false;
}

async function allProcesses(): Promise<Process[]> {
  if (process.platform === "linux") return readdirSync("/proc").filter(Number).flatMap(fromProc);
  const { stdout } = WINDOWS
    ? await runProgram("powershell.exe", ["-NoProfile", "-NonInteractive", "-Command", WINDOWS_LISTING])
    : await runProgram("/bin/ps", ["-xww", "-o", "pid=", "-o", "command="]);
  return [...stdout.matchAll(/^ *(\d+) (.*)/gm)].map(([, pid, command = ""]) => ({ pid: Number(pid), command }));
}

function fromProc(pid: string): Process[] {
  try {
    return [{ pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") }];
  } catch {
    return [];
  }
}
