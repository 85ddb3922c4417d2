// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shells' own variables

export const SHELLS = ["bash", "zsh", "fish", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

/** Each command's flags, as the build lists them. */
export type FlagsByCommand = Record<string, string[]>;

/** Completes commands and flags, and leaves the rest to the shell's completion of file names. */
export function completionScript(shell: Shell, flags: FlagsByCommand): string[] {
  const commands = Object.keys(flags).join(" ");
  const each = (line: (command: string, flags: string[]) => string): string[] =>
    Object.entries(flags).map(([command, names]) => line(command, names));
  const bash = [
    "_keel() {",
    "  local current=${COMP_WORDS[COMP_CWORD]} words",
    `  if [ "$COMP_CWORD" -eq 1 ]; then words="${commands}"; else`,
    '    case "${COMP_WORDS[1]} $current" in',
    ...each((command, names) => `      "${command} -"*) words="${names.join(" ")}" ;;`),
    "    esac",
    "  fi",
    '  COMPREPLY=($(compgen -W "$words" -- "$current"))',
    "}",
    "complete -o default -F _keel keel",
  ];
  switch (shell) {
    case "bash":
      return bash;
    case "zsh":
      return ["autoload -Uz compinit bashcompinit", "(( $+functions[compdef] )) || compinit", "bashcompinit", ...bash];
    case "fish":
      return [
        `complete -c keel -f -n __fish_use_subcommand -a "${commands}"`,
        ...each(
          (command, names) =>
            `complete -c keel -n "__fish_seen_subcommand_from ${command}" ${names.join(" ").replaceAll("--", "-l ")}`,
        ),
      ];
    case "powershell":
      return [
        "Register-ArgumentCompleter -Native -CommandName keel -ScriptBlock {",
        "  param($current, $line)",
        "  $flags = @{",
        ...each((command, names) => `    '${command}' = '${names.join(" ")}'`),
        "  }",
        "  $first = $line.CommandElements.Count - [int][bool]$current -eq 1",
        `  $words = if ($first) { '${commands}' } elseif ($current -like '-*') { $flags["$($line.CommandElements[1])"] }`,
        `  if ($words) { $words -split ' ' | Where-Object { $_.StartsWith($current) } }`,
        "}",
      ];
  }
}
