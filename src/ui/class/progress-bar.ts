const REDRAW_MS = 80;
const CELLS = 30;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal's standard error. It draws itself, because grading never yields to a renderer. */
export class ProgressBar {
  private readonly live = process.stderr.isTTY && process.env.TERM !== "dumb";
  private drawnAt = performance.now();
  private drawn = false;

  show(label: string, done: number, total?: number): void {
    if (!this.live || performance.now() - this.drawnAt < REDRAW_MS) return;
    const cells = Math.max(5, Math.min(CELLS, process.stderr.columns - 30));
    const full = Math.round((cells * done) / (total || 1));
    const bar = total ? `[${"#".repeat(full)}${"-".repeat(cells - full)}] ${done}/${total}` : done;
    process.stderr.write(`${CLEAR_LINE}${label} ${bar}`);
    [this.drawnAt, this.drawn] = [performance.now(), true];
  }

  clear(): void {
    if (this.drawn) process.stderr.write(CLEAR_LINE);
    this.drawn = false;
  }
}
