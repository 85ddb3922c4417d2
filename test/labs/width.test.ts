import anyWidth from "fast-string-width";
import { expect, test } from "vitest";
import { width } from "../../src/messages/width.ts";

test("the short cut agrees with the library on every character", () => {
  const texts = Array.from({ length: 0x10000 }, (_, code) => `a${String.fromCharCode(code)}队`);
  expect(texts.filter((text) => width(text) !== anyWidth(text))).toEqual([]);
});
