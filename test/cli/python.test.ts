import { expect, test } from "vitest";
import { float } from "../../src/engine/values.ts";
import { repr } from "../../src/messages/python.ts";

// Each spelling is CPython 3's.
test.each([
  ["a.b", "'a.b'"],
  ["it's", `"it's"`],
  [`'"`, `'\\'"'`],
  ["a\\b\n\t", "'a\\\\b\\n\\t'"],
  ["订单 😀", "'订单 😀'"],
  ["\x1b\x7f\u00a0\u3000\u{e0001}", "'\\x1b\\x7f\\xa0\\u3000\\U000e0001'"],
  [[1, 1.5, float(2), 1e-7, 1.5e-10], "[1, 1.5, 2.0, 1e-07, 1.5e-10]"],
  [{ a: true, b: null }, "{'a': True, 'b': None}"],
])("%j is %s", (value, spelled) => {
  expect(repr(value)).toBe(spelled);
});
