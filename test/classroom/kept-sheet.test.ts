import { expect, test } from "vitest";
import { keepSheet, openSheet } from "../../src/classroom/intake/kept-sheet.ts";
import { readSheet } from "../../src/sheet/read.ts";
import { realisticSheet, student } from "./students.ts";

test.each([
  realisticSheet(student(3)),
  'lab：1\nanswers：\n\t“shop-keys”：\n\t\t队列 lab.demo.order 收到 [a，b]\n\t\t"": 😀\n\tx: |\n\t\t# a: b\n',
  '{"lab": "01", "answers": {"order-errors": {"bindings": ["#"]}}}',
])("a sheet is graded as it was read (%#)", (text) => {
  const sheet = readSheet(text, "");
  expect(openSheet(keepSheet(sheet))).toEqual(sheet);
});
