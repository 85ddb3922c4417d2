import { float, type Table, type Value } from "../engine/values.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";

export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'|“[^”]*”|‘[^’]*’`;
const NAME = String.raw`${QUOTED}|[^\s=＝:：,，]+`;
const VALUE_END = String.raw`\s*(?:[,，]\s*|$)|\s+(?=[^\s=＝]+[=＝])`;
const ENTRY = new RegExp(String.raw`(${NAME})\s*[=＝:：]\s*(${QUOTED}|\[[^\]]*\]|.*?)(?:${VALUE_END})`, "gsy");
const ITEM = new RegExp(String.raw`${QUOTED}|[^\s,，][^,，]*`, "g");
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`, "s");
const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, null: null, None: null }),
);

/** Headers as people type them: `type=report, n=1, id='1'`, or a flat JSON object or Python dict. */
export function readTypedTable(typed: string): Table {
  const text = typed.trim().replace(/^\{\s*(.*)\}$/s, "$1");
  const entries = [...text.matchAll(ENTRY)];
  const rest = text.slice(entries.reduce((length, [whole]) => length + whole.length, 0));
  if (rest !== "") throw new InputError(explainProblem.badHeader(rest));
  return Object.fromEntries(entries.map(([, name = "", value = ""]) => [unquote(name), readValue(value)]));
}

function readValue(text: string): Value {
  if (text.startsWith("{")) throw new InputError(explainProblem.nestedHeader);
  if (/^\[[^[]*\]$/s.test(text)) return (text.slice(1, -1).match(ITEM) ?? []).map((item) => readValue(item.trim()));
  if (/^-?(0|[1-9]\d{0,14})$/.test(text)) return Number(text);
  if (/^-?(0|[1-9]\d{0,14})\.\d+$/.test(text)) return float(Number(text));
  const constant = CONSTANTS.get(text);
  return constant === undefined ? unquote(text) : constant;
}

export function unquote(text: string): string {
  if (!WHOLLY_QUOTED.test(text)) return text;
  return text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\])/g, "$1") : text.slice(1, -1);
}
