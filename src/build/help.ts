import { mkdirSync, writeFileSync } from "node:fs";
import { type Command, Config, Help } from "@oclif/core";
import manifest from "../../package.json" with { type: "json" };
import { KEEL_ROOT } from "../files/installation.ts";
import { LANGS, type Lang, type Text } from "../messages/text.ts";

const DESCRIPTION: Text = { zh: "RabbitMQ 课程的实验运行器和自动评分器", en: manifest.description };

class Pages extends Help {
  root(commands: Command.Loadable[], lang: Lang): string {
    return `${DESCRIPTION[lang]}\n\n${this.section("USAGE", "$ keel COMMAND [--help]")}\n\n${this.formatCommands(commands)}\n`;
  }

  page(command: Command.Loadable): string {
    return `${this.summary(command)}\n\n${this.formatCommand(command)}\n`;
  }
}

/** Renders oclif's help once for each language, and the list of flags that shell completion uses. */
export async function renderHelp(): Promise<void> {
  const oclif = { bin: "keel", commands: "./dist/commands" };
  const config = await Config.load({ root: KEEL_ROOT, pjson: { ...manifest, oclif }, userPlugins: false });
  const pages = new Pages(config, { maxWidth: 80, stripAnsi: true, respectNoCacheDefault: true });
  mkdirSync("dist/help");
  for (const lang of LANGS) {
    const commands = config.commands.map((command) => inLanguage(command, lang));
    writeFileSync(`dist/help/keel.${lang}.txt`, pages.root(commands, lang));
    for (const command of commands) writeFileSync(`dist/help/${command.id}.${lang}.txt`, pages.page(command));
  }
  const flags = config.commands.map(({ id, flags }) => [id, Object.keys(flags).map((name) => `--${name}`)]);
  writeFileSync("dist/help/flags.json", JSON.stringify(Object.fromEntries(flags)));
}

/** Undoes `help(zh, en)` throughout. */
function inLanguage(command: Command.Loadable, lang: Lang): Command.Loadable {
  return JSON.parse(JSON.stringify(command), (_key, value) =>
    typeof value === "string" && value.includes("\t") ? value.split("\t")[LANGS.indexOf(lang)] : value,
  );
}
