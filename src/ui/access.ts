import type { Access } from "../broker/own/access.ts";
import { accessText } from "../messages/access.ts";
import type { Lang } from "../messages/text.ts";
import { colour, table } from "./terminal.ts";

/** The values are keel's own, and hold nothing that these quotes do not cover. */
const SHELLS: Record<string, (name: string, value: string) => string> = {
  "sh, bash, zsh": (name, value) => `export ${name}=${value}`,
  "PowerShell, curl.exe": (name, value) => `$${name} = '${value}'`,
  "cmd.exe": (name, value) => `set "${name}=${value}"`,
};

/** Code is neither wrapped nor indented, so that it can be pasted. */
export function accessLines(access: Access, lang: Lang): string[] {
  const summary = table([
    ["AMQP", access.amqpUrl],
    [accessText.management[lang], access.managementUrl],
    [accessText.username[lang], access.username],
    [accessText.password[lang], access.password],
    ["vhost", access.vhost],
  ]);
  const variables = Object.entries(SHELLS).flatMap(([shell, assign]) => [
    "",
    colour.bold(accessText.variables(shell)[lang]),
    ...Object.entries(access.env).map(([name, value]) => assign(name, value)),
  ]);
  return [
    "",
    ...summary,
    "",
    colour.bold(accessText.pika[lang]),
    ...access.pika,
    ...variables,
    "",
    accessText.afterwards[lang],
  ];
}
