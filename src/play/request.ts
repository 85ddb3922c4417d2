import type { Step } from "../engine/steps.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";
import { type Grammar, MAX_LINE_LENGTH, readLine, tokensOf } from "./line.ts";
import { type Context, STEP_COMMANDS } from "./step-commands.ts";

/** The commands that work on the playground itself. */
const CONTROLS = {
  use: { words: [1, 1] },
  undo: { words: [0, 0] },
  redo: { words: [0, 0] },
  save: { words: [0, 1] },
  help: { words: [0, 1] },
  quit: { words: [0, 0] },
} satisfies Record<string, Grammar>;

export type Control = keyof typeof CONTROLS;
export type Command = Control | keyof typeof STEP_COMMANDS;
export type Request = { step: Step } | { control: Control; word: string | undefined };

const GRAMMARS: Record<Command, Grammar> = { ...STEP_COMMANDS, ...CONTROLS };
export const COMMANDS = Object.keys(GRAMMARS) as Command[];
const SYNONYMS = new Map<string, Command>(
  Object.entries({ exit: "quit", "?": "help", "？": "help", 帮助: "help", 退出: "quit" }),
);

export function commandNamed(token: string = ""): Command | undefined {
  const word = token.toLowerCase();
  return COMMANDS.find((command) => command === word) ?? SYNONYMS.get(word);
}

/** A line that starts with no command is a message to publish. */
export function readRequest(typed: string, context: Context): Request {
  if (typed.length > MAX_LINE_LENGTH) throw new InputError(playProblem.tooLong(MAX_LINE_LENGTH));
  const tokens = tokensOf(typed);
  const named = commandNamed(tokens[0]);
  const command = named ?? "publish";
  const line = readLine(tokens.slice(named ? 1 : 0), GRAMMARS[command]);
  const [fewest, most] = GRAMMARS[command].words;
  const surplus = line.words[most];
  if (line.words.length < fewest) throw new InputError(playProblem.incomplete(command));
  if (surplus !== undefined) {
    const first = tokens[0] ?? "";
    throw new InputError(named ? playProblem.surplus(surplus, command) : playProblem.unclear(first, surplus, COMMANDS));
  }
  if (isControl(command)) return { control: command, word: line.words[0] };
  return { step: STEP_COMMANDS[command].step(line, context) };
}

function isControl(command: Command): command is Control {
  return command in CONTROLS;
}
