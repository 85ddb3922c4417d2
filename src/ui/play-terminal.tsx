import { constants } from "node:os";
import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { PassThrough, Writable } from "node:stream";
import { type Instance, render } from "ink";
import { playText } from "../messages/play.ts";
import type { Lang } from "../messages/text.ts";
import type { Playground } from "../play/playground.ts";
import { writeScenario } from "../scenario/write.ts";
import { frameOf } from "./play-frame.ts";
import { Keyboard } from "./play-keys.ts";
import { Screen } from "./play-screen.tsx";
import { printable } from "./terminal.ts";

/** The alternate screen, bracketed paste and no wrapping at the margin; then the reverse, with the cursor shown. */
const ENTER = "\x1b[?1049h\x1b[?2004h\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h";
const CLEAR = "\x1b[H\x1b[J";
const ESCAPE_WAIT_MS = 50;

/** Takes over the terminal until the process ends. However that comes about, unsaved steps are kept. */
export function runInTerminal(playground: Playground, lang: Lang): void {
  const { stdin, stdout } = process;
  const keyboard = new Keyboard(playground);
  let ink: Instance | undefined;
  let pending: NodeJS.Immediate | undefined;
  let isOver = false;

  const draw = (): void => {
    const { typed, cursor, page } = keyboard;
    // Ink ends a frame with a line break, which needs a row of its own.
    const view = { typed, cursor, page, lang, columns: stdout.columns || 80, rows: (stdout.rows || 24) - 1 };
    const frame = frameOf(playground, view);
    const screen = <Screen frame={frame} view={view} />;
    keyboard.page = Math.max(0, ...(frame?.panes.map((pane) => pane.page) ?? []));
    if (ink) ink.rerender(screen);
    else ink = render(screen, { stdout: blankCanvas(view.columns), patchConsole: false, maxFps: 1000 });
  };
  const leave = (): void => {
    if (isOver) return;
    isOver = true;
    const farewell = keepWork(playground, lang);
    ink?.unmount();
    stdout.write(LEAVE + farewell);
  };

  // A fault is reported after the screen is given back, or nobody would see it.
  process.prependListener("uncaughtException", leave).on("exit", leave);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  emitKeypressEvents(stdin, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_WAIT_MS }));
  stdin.setRawMode(true).on("end", () => process.exit());
  stdin.on("keypress", (text: string | undefined, key: Key) => {
    keyboard.press(text, key);
    if (playground.mode === "ended") process.exit();
    clearImmediate(pending);
    pending = setImmediate(draw);
  });
  stdout.on("resize", () => {
    ink?.unmount();
    ink = undefined;
    draw();
  });
  stdout.write(ENTER);
  setImmediate(draw);
}

/** Standard output without its height. Ink erases the terminal's scrollback when a window gets shorter than a frame. */
function blankCanvas(columns: number): NodeJS.WriteStream {
  process.stdout.write(CLEAR);
  const stream = new Writable({
    write(chunk, _encoding, done) {
      process.stdout.write(chunk);
      done();
    },
  });
  return Object.assign(stream, { columns, isTTY: true }) as NodeJS.WriteStream;
}

function keepWork(playground: Playground, lang: Lang): string {
  try {
    const file = playground.rescue();
    return file ? `${printable(playText.rescued(file)[lang])}\n` : "";
  } catch {
    return `${playText.notRescued[lang]}\n${printable(writeScenario(playground.steps))}`;
  }
}
