import { Command } from "@oclif/core/command";
import type { Input, ParserOutput } from "@oclif/core/interfaces";
import { parse } from "@oclif/core/parser";
import { cliText } from "../messages/cli.ts";
import { InputError, messageOf, UserError } from "../messages/errors.ts";
import { langFlag } from "./flags.ts";

type Values = Record<string, unknown>;

export abstract class KeelCommand extends Command {
  static override baseFlags = langFlag;

  /** oclif's parser without its plugin hooks, which need a loaded `Config`. */
  protected override async parse<F extends Values, B extends Values, A extends Values>(
    command: Input<F, B, A>,
  ): Promise<ParserOutput<F, B, A>> {
    const { strict } = command;
    // oclif would fill a missing argument from whatever is piped in.
    const args = Object.fromEntries(
      Object.entries(command.args ?? {}).map(([name, argument]) => [name, { ...argument, ignoreStdin: true }]),
    );
    const flags = { ...command.flags, ...command.baseFlags };
    try {
      return await parse(this.argv, { args, flags, strict } as Input<F, B, A>);
    } catch (error) {
      if (error instanceof UserError) throw error;
      const unknown = (error as { flags?: string[] }).flags?.[0]?.replace(/=.*/, "");
      const known = Object.keys(flags).map((name) => `--${name}`);
      if (unknown) throw new InputError(cliText.unknownFlag(unknown, known));
      throw new InputError(cliText.badCall(this.id ?? "", messageOf(error).replace(/\s*See more help.*/s, "")));
    }
  }

  protected print(lines: readonly string[]): void {
    process.stdout.write(`${lines.join("\n")}\n`);
  }

  protected printJson(value: unknown): void {
    this.print([JSON.stringify(value, null, 2)]);
  }

  /** A check that ran and found a fault. */
  protected fail(): void {
    process.exitCode = 1;
  }
}
