import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Config } from "@oclif/core/config";
import { KEEL_ROOT, KEEL_VERSION } from "../files/installation.ts";
import { cliText } from "../messages/cli.ts";
import { describeProblem, InputError, messageOf, UserError } from "../messages/errors.ts";
import type { Lang } from "../messages/text.ts";
import { printable } from "../ui/terminal.ts";

const OWN_FAULT_EXIT_CODE = 70;
const DIST = join(KEEL_ROOT, "dist");

/**
 * Runs one command. oclif's own `run` loads a `Config` twice, which takes longer than most commands and starts
 * PowerShell on Windows, so commands are found here and their help is rendered by the build.
 */
export async function main(argv: string[]): Promise<void> {
  const lang = languageOf(argv);
  // Newer Nodes warn about calls inside bundled libraries, which a user can do nothing about.
  if (!process.env.KEEL_DEBUG) process.noDeprecation = true;
  for (const stream of [process.stdout, process.stderr]) stream.on("error", ignoreClosedPipe);
  process.on("uncaughtException", (error) => process.exit(report(error, lang)));
  try {
    await dispatch(argv, lang);
  } catch (error) {
    process.exitCode = report(error, lang);
  }
}

async function dispatch(argv: string[], lang: Lang): Promise<void> {
  const [id, ...rest] = withLeadingLangLast(argv[0] === "help" ? [...argv.slice(1), "--help"] : argv);
  if (id === "--version" || id === "-v") return void process.stdout.write(`keel ${KEEL_VERSION}\n`);
  if (id === undefined || isHelp(id) || id.startsWith("--lang")) return showHelp("keel", lang);
  const commands = readdirSync(join(DIST, "commands")).map((file) => file.replace(/\.js$/, ""));
  if (!commands.includes(id)) throw new InputError(cliText.unknownCommand(id, commands));
  if (rest.slice(0, rest.includes("--") ? rest.indexOf("--") : undefined).some(isHelp)) return showHelp(id, lang);
  const { default: Command } = await import(pathToFileURL(join(DIST, "commands", `${id}.js`)).href);
  Command.id = id;
  await new Command(rest, { bin: "keel" } as Config).run();
}

function withLeadingLangLast(argv: string[]): string[] {
  const length = argv[0] === "--lang" ? 2 : Number(argv[0]?.startsWith("--lang=") ?? false);
  return [...argv.slice(length), ...argv.slice(0, length)];
}

function isHelp(argument: string): boolean {
  return argument === "--help" || argument === "-h";
}

function showHelp(page: string, lang: Lang): void {
  process.stdout.write(readFileSync(join(DIST, "help", `${page}.${lang}.txt`)));
}

/** Errors need a language even when the flags cannot be parsed. */
function languageOf(argv: string[]): Lang {
  const chosen = /(?:^| )--lang[ =](\w+)/.exec(argv.join(" "))?.[1] ?? process.env.KEEL_LANG;
  return chosen === "en" ? "en" : "zh";
}

function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

function report(error: unknown, lang: Lang): number {
  const known = error instanceof UserError;
  const detail = process.env.KEEL_DEBUG && error instanceof Error ? String(error.stack) : messageOf(error);
  const text = known ? describeProblem(error.problem, error.place, lang) : cliText.ownFault(detail)[lang];
  process.stderr.write(`${printable(withoutPasswords(text))}\n`);
  return known ? error.exitCode : OWN_FAULT_EXIT_CODE;
}

function withoutPasswords(text: string): string {
  return text.replace(/(\/\/[^\s/:@]*:)\S*@/g, "$1***@");
}
