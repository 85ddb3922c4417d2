const ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** What Python's `str.isprintable` refuses, the backslash, and the quote that may need escaping. */
const SPECIAL = /[\\']|(?! )[\p{C}\p{Z}]/gu;

/** A value as Python's `repr` spells it, which is how the course prints everything. */
export function repr(value: unknown): string {
  if (typeof value === "string") return reprString(value);
  if (typeof value === "number") return Number.isInteger(value) ? BigInt(value).toString() : reprFloat(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object" || value === null) return "None";
  if (Array.isArray(value)) return `[${value.map(repr).join(", ")}]`;
  if ("!" in value && "value" in value) return reprFloat(Number(value.value));
  const entries = Object.entries(value).map(([name, item]) => `${reprString(name)}: ${repr(item)}`);
  return `{${entries.join(", ")}}`;
}

function reprFloat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function reprString(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(SPECIAL, (character) => {
    if (character === "'") return mark === "'" ? "\\'" : "'";
    return ESCAPES[character] ?? escapeCodePoint(character.codePointAt(0) ?? 0);
  });
  return mark + escaped + mark;
}

function escapeCodePoint(code: number): string {
  const [prefix, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${prefix}${code.toString(16).padStart(digits, "0")}`;
}
