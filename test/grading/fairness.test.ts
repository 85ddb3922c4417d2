import { describe, expect, test } from "vitest";
import { questionsFor } from "../../src/grading/questions.ts";
import { GRADERS, gradeOne, STUDENT } from "./support.ts";

/** A shipped exercise, as one student sees it. */
function shipped(id) {
  const grader = GRADERS.find(({ exercises }) => exercises.some((each) => each.id === id));
  const { prompt, solution, starter } = questionsFor(grader, { student: STUDENT }).find((each) => each.id === id);
  return { prompt, solution, starter, grade: (answer) => gradeOne(id, answer, grader) };
}

const eachList = (answer, spell) => answer.replace(/\[(.+)\]/g, (_, list) => spell(list.split(", ")));

describe("an answer in the question's own notation is read", () => {
  test.each([
    ["shop-keys", (list) => list.map((key) => `'${key}'`).join(" ")],
    ["shop-keys", (list) => `[${list.map((key) => `“${key}”`).join(" ")}]`],
    ["priority", (list) => list.map((body) => `('', '${body}')`).join(" ")],
    ["priority", (list) => list.join(" -> ")],
    ["priority", (list) => list.join("→")],
  ])("%s, form %#", (id, spell) => {
    const { solution, grade } = shipped(id);
    expect(grade(eachList(solution, spell)).status).toBe("correct");
  });

  test("reply codes with their names", () => {
    const { solution, grade } = shipped("refusals");
    const answer = solution.replace(/codes:.*/, "codes: 404 NOT_FOUND, 406 PRECONDITION_FAILED, 403 ACCESS_REFUSED");
    expect(grade(answer).status).toBe("correct");
  });

  test("headers", () => {
    const { prompt, grade } = shipped("any-not-all");
    const [both, type, city] = /type='(\w+)' city='(\w+)'/.exec(prompt.en);
    for (const one of [`type='${type}'`, `size=3 type=${type}`, `type: ${type}`, `{city='${city}'}`]) {
      expect(grade(`headers: ${one}`).status, one).toBe("correct");
    }
    for (const two of [both, `type=${type} city=${city}`]) expect(grade(`headers: ${two}`).status).toBe("wrong");
  });
});

describe("where order counts", () => {
  const { solution, grade } = shipped("priority");

  test("one swap costs two entries of nine", () => {
    const { score, feedback } = grade(solution.replace(/\[(\w+), (\w+)/, "[$2, $1"));
    expect(score).toBe(1.56);
    expect(feedback.en).toContain("2 × max(0, 8/9 right − 0/1 wrong − 1/9 stray) = 1.56");
  });

  test("listing the messages over again scores nothing", () => {
    expect(grade(eachList(solution, (list) => [...list, ...list].join(", "))).score).toBe(0);
  });
});

describe("a repair has room for the plain ways to make it", () => {
  test("a fanout, and no key on its binding", () => {
    const { starter, grade } = shipped("leaky-alternate");
    expect(grade(starter.replace("direct", "fanout").replace(', key: "#"', "")).status).toBe("correct");
  });

  test("a direct dead-letter exchange, with a binding for each key", () => {
    const { prompt, grade } = shipped("missing-dlx");
    const [, app] = /'(\w+)\.dlx'/.exec(prompt.en);
    const bindings = [...prompt.en.matchAll(/<- \S+ '(.+)'/g)].map(
      ([, key]) => `{source: ${app}.dlx, queue: q.${app}.dead, key: ${key}}`,
    );
    expect(grade(`exchanges: [{name: ${app}.dlx, type: direct}]\nbindings: [${bindings}]`).status).toBe("correct");
  });
});

describe("a design that loses or hurries a message is wrong", () => {
  test.each([
    ["#", "correct", undefined],
    ["*.#", "wrong", "star-can-be-empty"],
  ])("dead letters bound with %s", (key, status, mistake) => {
    const { solution, grade } = shipped("work-and-audit");
    const answer = solution.replace("fanout", "topic").replace(/(source: ex\.failed.*)\}/, `$1, key: "${key}"}`);
    const result = grade(answer);
    expect([result.status, result.diagnosis?.id]).toEqual([status, mistake]);
  });

  test.each([
    ["1000", "correct"],
    ["2000", "correct"],
    ["1500, x-max-length: 1", "wrong"],
    ["1500, x-max-length: 1, x-overflow: reject-publish", "wrong"],
  ])("a waiting queue with x-message-ttl: %s", (rest, status) => {
    const { solution, grade } = shipped("retry-loop");
    expect(grade(solution.replace("1500", rest)).status).toBe(status);
  });
});

test.each([
  ["catch-the-rest", "alternate-exchange", "x-alternate-exchange"],
  ["retry-loop", "x-message-ttl", "message_ttl"],
  ["work-and-audit", "x-dead-letter-exchange", "x-deadletter-exchange"],
])("%s names the argument that RabbitMQ ignores", (id, meant, typed) => {
  const { solution, grade } = shipped(id);
  const { status, feedback } = grade(solution.replace(meant, typed));
  expect(status).toBe("wrong");
  expect(feedback.en).toMatch(new RegExp(`ignores the argument \`${typed}\` .* Did you mean \`${meant}\``));
});

test.each([
  ["work-and-audit", "Nothing else goes to"],
  ["missing-dlx", "for dead letters only"],
  ["leaky-alternate", "and no other"],
  ["retry-loop", "classic queues only"],
])("%s states what its mark depends on", (id, words) => expect(shipped(id).prompt.en).toContain(words));
