import { createInterface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { playText } from "../messages/play.ts";
import { completions } from "../play/completion.ts";
import { MAX_LINE_LENGTH, tokensOf } from "../play/line.ts";
import type { Playground } from "../play/playground.ts";
import { commandNamed } from "../play/request.ts";

/** Turns key presses into lines for the playground. Node's readline does the editing and keeps the history. */
export class Keyboard {
  page = 0;
  private readonly playground: Playground;
  private readonly editor = createInterface({ input: new PassThrough(), terminal: true, historySize: 200 });
  private paste: "none" | "running" | "stopped" = "none";
  /** The choices that Tab is stepping through, the one now on the line first. */
  private choices: string[] = [];

  constructor(playground: Playground) {
    this.playground = playground;
    this.editor.on("line", (line) => this.enter(line));
  }

  get typed(): string {
    return this.editor.line;
  }

  get cursor(): number {
    return this.editor.cursor;
  }

  press(text: string | undefined, key: Key): void {
    const name = `${key.ctrl ? "ctrl-" : ""}${key.name}`;
    if (name !== "tab") this.choices = [];
    if (name === "paste-start" || name === "paste-end") this.paste = name === "paste-start" ? "running" : "none";
    else if (name === "ctrl-c" || (name === "ctrl-d" && this.typed === "")) this.playground.enter("quit");
    else if (this.paste === "stopped") return;
    else if (name === "pagedown" || name === "pageup")
      this.page = Math.max(0, this.page + (name === "pageup" ? -1 : 1));
    else if (name === "ctrl-z") this.enter("undo");
    else if (name === "escape") this.back();
    else if (name === "tab" && this.paste === "none") this.tab();
    else if (name === "tab") this.editor.write(" ");
    else if (this.typed.length <= MAX_LINE_LENGTH || !text || /\p{Cc}/u.test(text)) this.editor.write(text ?? "", key);
    if (!name.startsWith("page")) this.page = 0;
  }

  /** Later lines of a paste build on earlier ones, so the first failure ends it. */
  private enter(line: string): void {
    if (this.playground.enter(line) || this.paste === "none") return;
    this.paste = "stopped";
    this.playground.remarks.push({ text: playText.pasteStopped, tone: "plain" });
  }

  private back(): void {
    this.editor.write("", { ctrl: true, name: "e" });
    this.editor.write("", { ctrl: true, name: "u" });
    this.playground.enter("");
  }

  private tab(): void {
    const [current, ...others] = this.choices;
    const { begun, candidates } = completions(this.typed.slice(0, this.cursor), this.playground.engine);
    this.choices = current === undefined ? candidates : [...others, current];
    const [choice] = this.choices;
    if (choice === undefined) {
      if ((commandNamed(tokensOf(this.typed)[0]) ?? "publish") === "publish") this.playground.nextExchange();
      return;
    }
    for (const _character of current ?? begun) this.editor.write("", { name: "backspace" });
    if (this.choices.length > 1) this.editor.write(choice);
    else this.editor.write(`${this.choices.pop()} `);
  }
}
