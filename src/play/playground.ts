import type { Engine } from "../engine/engine.ts";
import type { Step } from "../engine/steps.ts";
import { DEFAULT_EXCHANGE, isBuiltIn } from "../engine/topology.ts";
import { entrances } from "../explain/choices.ts";
import { follow, type Journey } from "../explain/journey.ts";
import { describeProblem, InputError } from "../messages/errors.ts";
import { playText } from "../messages/play.ts";
import { inBoth, type Text } from "../messages/text.ts";
import { parseScenario } from "../scenario/load.ts";
import { writeScenario, writeStep } from "../scenario/write.ts";
import { perform } from "./effects.ts";
import { spellDuration, tokensOf } from "./line.ts";
import { existing } from "./names.ts";
import type { Opening } from "./opening.ts";
import { type Control, commandNamed, readRequest } from "./request.ts";
import { Saves } from "./saves.ts";
import type { Session } from "./session.ts";
import type { Context } from "./step-commands.ts";

export interface Remark {
  text: Text;
  tone: "plain" | "good" | "bad";
}

export interface Preview {
  journey: Journey;
  /** False while the last word cannot be read yet. */
  isWhole: boolean;
}

/** Everything in `keel play` but the terminal: typed lines go in, and the screen is drawn from its fields. */
export class Playground implements Context {
  readonly title: string;
  exchange: string = DEFAULT_EXCHANGE;
  /** The last line that was entered, and what came of it. */
  entered = "";
  remarks: Remark[];
  mode: "board" | "help" | "ended" = "board";
  private readonly session: Session;
  private readonly saves: Saves;

  constructor({ title, session, notes }: Opening) {
    this.title = title;
    this.session = session;
    this.saves = new Saves([...session.steps]);
    this.remarks = notes.map((text) => ({ text, tone: "plain" }));
    this.exchange = this.naturalExchange();
  }

  get engine(): Engine {
    return this.session.engine;
  }

  get steps(): readonly Step[] {
    return this.session.steps;
  }

  get isSaved(): boolean {
    return this.saves.holds(this.steps);
  }

  /** False when the line could not be carried out. */
  enter(typed: string): boolean {
    this.mode = "board";
    if (typed.trim() === "") return true;
    this.entered = typed.trim();
    try {
      const request = readRequest(typed, this);
      this.remarks = "step" in request ? this.add(request.step) : this.control(request.control, request.word);
      if (!this.engine.router.exchange(this.exchange)) this.exchange = this.naturalExchange();
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.remarks = [{ text: inBoth((lang) => describeProblem(error.problem, error.place, lang)), tone: "bad" }];
      return false;
    }
  }

  /** Where the message being typed would go. A half-typed last word is left out, so the lights do not flicker. */
  preview(typed: string): Preview | undefined {
    const tokens = tokensOf(typed);
    if ((commandNamed(tokens[0]) ?? "publish") !== "publish") return undefined;
    for (const readable of [tokens, tokens.slice(0, -1)].filter(({ length }) => length > 0)) {
      try {
        const request = readRequest(readable.join(" "), this);
        if (!("step" in request && request.step.verb === "publish")) continue;
        return { journey: follow(this.engine.router, request.step), isWhole: readable.length === tokens.length };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return undefined;
  }

  /** The exchanges worth showing: the student's own, and the built-in ones that are in use. */
  exchanges(): string[] {
    const { exchanges, bindings } = this.engine.router.topology();
    const builtIn = [...bindings.map(({ source }) => source), this.exchange].filter(isBuiltIn);
    return [...new Set([...exchanges.map(({ name }) => name), ...builtIn])];
  }

  nextExchange(): void {
    const names = [...new Set([...this.exchanges(), DEFAULT_EXCHANGE])];
    this.exchange = names[(names.indexOf(this.exchange) + 1) % names.length] as string;
  }

  rescue(): string | undefined {
    return this.saves.rescue(this.steps);
  }

  private add(step: Step): Remark[] {
    checkReplayable(step);
    const effects = perform(this.session, step);
    const touched = step.verb === "exchange" ? step.name : step.verb === "bind" ? step.source : undefined;
    if (touched !== undefined && entrances(this.steps).includes(touched)) this.exchange = touched;
    if (effects.length === 0) return [{ text: playText.added(this.steps.length, writeStep(step)), tone: "good" }];
    return effects.map(({ text, isLoss }) => ({ text, tone: isLoss ? "bad" : "good" }));
  }

  private control(control: Control, word: string | undefined): Remark[] {
    if (control === "save") return this.save(word);
    if (control === "undo" || control === "redo") {
      const step = this.session[control]();
      return [{ text: playText[control](step && writeStep(step)), tone: "plain" }];
    }
    if (control === "use") this.exchange = existing(this.engine, "exchange", word);
    else this.mode = control === "help" ? "help" : "ended";
    return [];
  }

  private save(name: string | undefined): Remark[] {
    const saved: Remark = { text: playText.saved(this.saves.save(this.steps, name)), tone: "good" };
    const { now } = this.engine.queues;
    return now > 0 ? [saved, { text: playText.realTime(spellDuration(now)), tone: "plain" }] : [saved];
  }

  private naturalExchange(): string {
    const published = this.steps.flatMap((step) => (step.verb === "publish" ? [step.exchange] : []));
    const bound = new Set(this.engine.router.topology().bindings.map(({ source }) => source));
    const unfed = entrances(this.steps);
    const candidates = [...published, ...unfed.filter((name) => bound.has(name)), ...unfed];
    return candidates.find((name) => this.engine.router.exchange(name)) ?? DEFAULT_EXCHANGE;
  }
}

/** The engine takes steps that no file may hold, such as a name too long for the wire. */
function checkReplayable(step: Step): void {
  try {
    parseScenario(writeScenario([step]));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem) : error;
  }
}
