import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/files/read.ts";
import { InputError } from "../../src/messages/errors.ts";
import { looksLikeSheet, readSheet } from "../../src/sheet/read.ts";
import { bindingExercise, grade, gradeOne, graderOf } from "../grading/support.ts";

const CLEAN = `lab: "01"
student: "20260001"
answers:
  shop-keys:            # 预测
    lab.demo.order: [shop.order.paid, shop.order.refund.paid]
    lab.demo.paid: [shop.order.paid, shop.cart.paid]
  order-errors:
    bindings: ["order.#.error"]
`;
const ORDER = "[shop.order.paid, shop.order.refund.paid]";
const PAID = "lab.demo.paid: [shop.order.paid, shop.cart.paid]";

const marks = (text) => {
  const { student, score, notes, exercises } = grade(text);
  return { student, score, notes, statuses: exercises.slice(0, 2).map(({ status }) => status) };
};
const FULL = { student: "20260001", score: 5, notes: [], statuses: ["correct", "correct"] };

describe("is graded as the clean sheet", () => {
  test.each(["utf8", "utf16le", "utf16be", "gb18030"])("saved as %s with CRLF", (encoding) => {
    const bytes = iconv.encode(CLEAN.replaceAll("\n", "\r\n"), encoding, { addBOM: encoding !== "gb18030" });
    expect(marks(decodeText(bytes))).toEqual(FULL);
  });

  const { lab, student, answers } = {
    lab: 1,
    student: "20260001",
    answers: {
      "shop-keys": {
        "lab.demo.order": ["shop.order.paid", "shop.order.refund.paid"],
        "lab.demo.paid": ["shop.order.paid", "shop.cart.paid"],
      },
      "order-errors": { bindings: ["order.#.error"] },
    },
  };
  test.each(
    Object.entries({
      clean: CLEAN,
      "a BOM left in the text": `\ufeff${CLEAN}`,
      tabs: CLEAN.replace(/^ +/gm, (margin) => "\t".repeat(margin.length / 2)),
      "tabs mixed with spaces": CLEAN.replace("    lab.demo.paid", "\tlab.demo.paid"),
      "full-width spaces": CLEAN.replace(/^ +/gm, (margin) => "\u3000".repeat(margin.length / 2)),
      "no indentation": CLEAN.replace(/^ +/gm, ""),
      "a Markdown fence": `# 作业\n我的答案如下：\n\`\`\`yaml\n${CLEAN}\`\`\`\n谢谢老师：再见\n`,
      "document markers": `---\n${CLEAN}...\n`,
      "the header last": CLEAN.replace(/^(.*\n.*\n)([\s\S]*)/, "$2$1"),
      "lab: 01": CLEAN.replace('"01"', "01"),
      "another order": CLEAN.replace(ORDER, "[shop.order.refund.paid, shop.order.paid]"),
      "a, b": CLEAN.replace(ORDER, "shop.order.paid, shop.order.refund.paid"),
      "a，b": CLEAN.replace(ORDER, "shop.order.paid，shop.order.refund.paid"),
      "a、b": CLEAN.replace(ORDER, "【shop.order.paid、shop.order.refund.paid】"),
      "a b": CLEAN.replace(ORDER, "shop.order.paid shop.order.refund.paid"),
      "a list in one string": CLEAN.replace(ORDER, '"shop.order.paid, shop.order.refund.paid"'),
      "round brackets": CLEAN.replace(ORDER, "(shop.order.paid, shop.order.refund.paid)"),
      dashes: CLEAN.replace(ORDER, "\n    - shop.order.paid\n    - shop.order.refund.paid  # 四段"),
      "a key repeated": CLEAN.replace(ORDER, "[shop.order.paid, shop.order.paid, shop.order.refund.paid,]"),
      "curly quotes": CLEAN.replace(/"([^"]*)"/g, "“$1”").replace("shop.cart.paid", "‘shop.cart.paid’"),
      "full-width colons": CLEAN.replace(/: ?/g, "："),
      "the course's form": CLEAN.replace(ORDER, "[('shop.order.paid', ...), ('shop.order.refund.paid', ...)]"),
      "the course's whole line": CLEAN.replace(
        PAID,
        "绑定[shop.*.paid] 的队列 lab.demo.paid 收到\n      [('shop.order.paid', 'x'), ('shop.cart.paid', ...)]",
      ),
      "a binding with no list": CLEAN.replace('["order.#.error"]', "order.#.error"),
      "a binding with no field": CLEAN.replace('\n    bindings: ["order.#.error"]', " order.#.error"),
      JSON: JSON.stringify({ lab, student, answers }, null, 2),
    }),
  )("with %s", (_name, text) => {
    expect(looksLikeSheet(text)).toBe(true);
    expect(marks(text)).toEqual(FULL);
  });
});

test("numbers and booleans are read as typed", () => {
  expect(readSheet("lab: 1\nstudent: 00123\nanswers:", "f")).toMatchObject({ lab: "1", student: "00123" });
  const grader = graderOf({
    kind: "predict",
    steps: [
      { queue: { name: "q", bindings: ["1.10", "no", "null"].map((key) => ({ source: "amq.direct", key })) } },
      { publish: { exchange: "amq.direct", keys: ["1.10", "1.1", "no", "false", "null"] } },
    ],
    ask: ["q"],
  });
  expect(gradeOne("e", "q: [1.10, no, null]", grader).status).toBe("correct");
  expect(gradeOne("e", "q: [1.1, false]", grader).status).toBe("wrong");
  expect(gradeOne("e", "bindings: [1.10, no]", bindingExercise({ exactly: ["1.10", "no"] })).status).toBe("correct");
});

test.each([
  ["*.error", "bindings: [*.error]"],
  ["*.error", "bindings: *.error"],
  ["*.error", "bindings:\n  - *.error"],
  ["#", "bindings: #"],
  ["#", "bindings: [#]"],
  ["#", "bindings:\n  - #"],
  ["#", "bindings:\n  - #   # 全部"],
  ["#", "bindings: [a, #]"],
  ["#.error", "bindings: #.error"],
  ["#.error", "bindings: [#.error] # all errors"],
  ["#.error", "bindings: # all errors\n  - #.error\n  # a.b"],
  ["#.error", "bindings:\n  - {key: #.error}"],
])("an unquoted %s is the pattern in %j", (pattern, answer) => {
  expect(gradeOne("e", answer, bindingExercise({ exactly: pattern })).status).toBe("correct");
});

test("`# ` with text after it is a comment", () => {
  expect(gradeOne("e", "bindings: # to do", bindingExercise({ exactly: "#" })).status).toBe("blank");
});

test("a full-width dot in a prediction is read as a dot, with a note", () => {
  const { score, notes, exercises } = grade(CLEAN.replace("shop.cart.paid", "shop。cart。paid"));
  expect(score).toBe(5);
  expect(notes).toEqual([
    { line: 6, text: expect.objectContaining({ en: expect.stringContaining("`shop.cart.paid`") }) },
  ]);
  expect(exercises[0].feedback.en).toContain("was read as");
});

test.each([
  ["order-errors", "bindings: [order。#。error]", "full-width dot"],
  ["order-errors", "bindings: [Order.#.error]", "letter case"],
  ["shop-keys", "lab.demo.paid: [Shop.order.paid, shop.cart.paid]", "letter case"],
])("what RabbitMQ tells apart is wrong, and the difference is shown: %s %s", (id, answer, difference) => {
  const { score, max, feedback } = gradeOne(id, answer);
  expect(score).toBeLessThan(max);
  expect(feedback.en).toContain(difference);
});

test("[] and a blank differ", () => {
  const grader = graderOf({
    kind: "predict",
    steps: [{ queue: { name: "a" } }, { queue: { name: "b" } }, { publish: { keys: ["a"] } }],
    ask: ["a", "b"],
  });
  expect(gradeOne("e", "a: [a]\nb: []", grader)).toMatchObject({ status: "correct", score: 2 });
  expect(gradeOne("e", "a: [a]\nb: 无", grader)).toMatchObject({ status: "correct", score: 2 });
  expect(gradeOne("e", "a: [a]\nb:", grader)).toMatchObject({ status: "partial", score: 1 });
  expect(gradeOne("e", "a:\nb:", grader).status).toBe("blank");
  expect(gradeOne("order-errors", "bindings: []").status).toBe("wrong");
  expect(gradeOne("order-errors", "bindings:").status).toBe("blank");
});

describe("a name at fault is given with its line", () => {
  test.each([
    ["shop-keys:", "shop-key:", 4, "`shop-keys`", "invalid"],
    ["lab.demo.paid:", "lab.demo.payd:", 6, "`lab.demo.paid`", "partial"],
    [PAID, `${PAID}\n    ${PAID}`, 7, "twice", "correct"],
    ["  order-errors:", "  shop-keys:\n  order-errors:", 7, "twice", "correct"],
    ["  order-errors:", "  shop-keys:\n    lab.demo.paid: []\n  order-errors:", 7, "also on line 4", "invalid"],
  ])("%s as %j", (right, typed, line, words, status) => {
    const { notes, exercises } = grade(CLEAN.replace(right, typed));
    expect(notes).toHaveLength(1);
    expect(notes[0].line).toBe(line);
    expect(notes[0].text.en).toContain(words);
    expect(exercises.slice(0, 2).map((each) => each.status)).toEqual([status, "correct"]);
  });

  test("a queue with two different answers", () => {
    const [result] = grade(CLEAN.replace(PAID, `${PAID}\n    lab.demo.paid: []`)).exercises;
    expect(result.status).toBe("invalid");
    expect(result.feedback.en).toMatch(/Line 7: `lab.demo.paid` appears twice \(also on line 6\)/);
  });
});

test.each(["[shop.order.paid, ", '["shop.order.paid]', "{a", "[[a], {b: c}]", "a]"])(
  "the syntax error %j costs only its own exercise",
  (broken) => {
    const { exercises } = grade(CLEAN.replace(ORDER, broken));
    expect(exercises.slice(0, 2).map(({ status }) => status)).toEqual(["invalid", "correct"]);
    expect(exercises[0].feedback.en).toMatch(/^Line [56]: /);
  },
);

test("an answer past the limit on length costs only its own exercise", () => {
  expect(marks(CLEAN.replace(ORDER, "a,".repeat(50_001))).statuses).toEqual(["invalid", "correct"]);
});

test("prose may hold anything, and spills into no other answer", () => {
  const prose = "  shop-reasons: |\n    因为: [没有闭合\n    # 是通配符\n    student: 1\n    shop-keys: 见上\n";
  const { score, notes, exercises } = grade(CLEAN.replace("  order-errors:", `${prose}  order-errors:`));
  expect({ score, notes }).toEqual({ score: 5, notes: [] });
  expect(exercises.at(-1)).toMatchObject({
    status: "manual",
    answer: "因为: [没有闭合\n# 是通配符\nstudent: 1\nshop-keys: 见上",
  });
});

test.each(
  Object.entries({
    "larger than the limit": CLEAN + "#".repeat(2 ** 20),
    "longer than the limit": CLEAN + "  a: b\n".repeat(20_001),
    "levels deep": `${CLEAN}  x: ${"[".repeat(100_000)}`,
    aliases: `${CLEAN}  a: &a [x, x]\n  b: &b [*a, *a]\n  c: [*b, *b]`,
    "cannot read format": `format: 2\n${CLEAN}`,
    "given twice": `${CLEAN}student: 2`,
    "which lab": "student: 1\nanswers:",
    "nothing in it": "\n\n",
  }),
)("a sheet is refused: %s", (cause, text) => {
  expect(() => readSheet(text, "f")).toThrow(InputError);
  expect(() => readSheet(text, "f")).toThrow(cause);
});
