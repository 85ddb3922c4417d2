import { LAB_VHOST } from "../types.ts";

/** Git Bash takes `/lab` for a path, and puts its own folder in front. */
const VHOST_AS_PATH = /^[A-Z]:\/.*\/lab$/;

/** Takes keel's own `--lang` and `--broker` out of a command line. All else, and all after `--`, is rabbitmqctl's. */
export function splitCtlArguments(argv: string[]): { broker: string; args: string[] } {
  const rest = [...argv];
  const args: string[] = [];
  let broker = "auto";
  for (let next = rest.shift(); next !== undefined; next = rest.shift()) {
    const [, name, inline] = /^--(lang|broker)(?:=(.*))?$/.exec(next) ?? [];
    const value = name && (inline ?? rest.shift());
    if (name === "broker") broker = value ?? "";
    else if (next === "--") args.push(...(args.length > 0 ? [next] : []), ...rest.splice(0));
    else if (!name) args.push(args.at(-1) === "-p" && VHOST_AS_PATH.test(next) ? LAB_VHOST : next);
  }
  return { broker, args };
}
