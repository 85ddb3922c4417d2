import type { Problem } from "./errors.ts";
import { inBoth, quote, type Text } from "./text.ts";

export function joinLines(lines: readonly Text[]): Text {
  return inBoth((lang) => lines.map((line) => line[lang]).join("\n"));
}

export const gradingText = {
  correct: { zh: "正确。", en: "Right." },
  blank: { zh: "未作答。", en: "Not answered." },
  manual: { zh: "文字题由教师批改。", en: "An instructor marks this answer." },
  arithmetic: (
    points: number,
    tally: Record<"right" | "ofRight" | "wrong" | "ofWrong", number> & { stray?: number },
    score: number,
  ): Text => {
    const [right, wrong] = [
      `${tally.right}/${tally.ofRight}`,
      tally.ofWrong > 0 ? `${tally.wrong}/${tally.ofWrong}` : "0",
    ];
    const stray = tally.stray && `${tally.stray}/${tally.ofRight}`;
    return {
      zh: `得分：${points} × max(0, 写对 ${right} − 写错 ${wrong}${stray ? ` − 多余或错位 ${stray}` : ""}) = ${score}`,
      en: `Score: ${points} × max(0, ${right} right − ${wrong} wrong${stray ? ` − ${stray} stray` : ""}) = ${score}`,
    };
  },
  atLine: (line: number, text: Text): Text => ({ zh: `第 ${line} 行：${text.zh}`, en: `Line ${line}: ${text.en}` }),
  problem: ({ cause, next }: Problem): Text => ({ zh: cause.zh + next.zh, en: `${cause.en} ${next.en}` }),
  unknownExercise: (name: string, nearest: string): Text => ({
    zh: `没有名为 ${quote(name)} 的题目，这部分没有评分。最接近的题目是 ${quote(nearest)}。`,
    en: `No exercise is called ${quote(name)}, so this part was not graded. The nearest name is ${quote(nearest)}.`,
  }),
  repeated: (name: string): Text => ({
    zh: `${quote(name)} 写了两次，只算一次。`,
    en: `${quote(name)} appears twice, and counts once.`,
  }),
  readAs: (typed: string, meant: string): Text => ({
    zh: `${quote(typed)} 按 ${quote(meant)} 处理。注意在 RabbitMQ 看来，全角和半角是不同的字符。`,
    en: `${quote(typed)} was read as ${quote(meant)}. To RabbitMQ itself, a full-width character is a different one.`,
  }),
  notAnEntry: {
    cause: { zh: "这里应当是一个列表。", en: "A plain list is expected here." },
    next: { zh: "请写成 [a, b]；什么都没有就写 []。", en: "Write it as [a, b], or [] for nothing." },
  },
};

export const withheldText = {
  "grader-changed": {
    zh: "答题卡生成之后，题目被改动过，所以没有评分。请用生成它时的 graders/（或同一版本的 keel）评分。",
    en: "The questions have changed since this sheet was written, so it was not graded. Grade it with the graders/ (or the release of keel) that wrote it.",
  },
  "salt-missing": {
    zh: "这是教师布置的答题卡，没有布置时用的盐值（salt）就无法评分。",
    en: "This is an assigned sheet, and cannot be graded without the salt that it was assigned with.",
  },
  "salt-wrong": {
    zh: "这张答题卡是用另一个盐值（salt）布置的，所以没有评分。请改用布置时的盐值。",
    en: "This sheet was assigned with another salt, so it was not graded. Use the salt that it was assigned with.",
  },
  "not-assigned": {
    zh: "这是 keel start 生成的练习卡，不是教师布置的那一张，所以没有评分。",
    en: "This is a practice sheet from keel start and not the assigned one, so it was not graded.",
  },
  "another-student": {
    zh: "这张答题卡的题目是为另一个学号抽取的，所以没有评分。请核对学号。",
    en: "This sheet's questions were drawn for another student number, so it was not graded. Check the number.",
  },
  "no-student": {
    zh: '答题卡上没有学号，无法确定题目，所以没有评分。请补上一行，例如 student: "20260001"。',
    en: 'The sheet has no student number, so its questions are unknown and it was not graded. Add a line such as student: "20260001".',
  },
  "stamp-damaged": {
    zh: "答题卡的 questions 一行被改动过，无法确定题目，所以没有评分。请从原始答题卡恢复这一行。",
    en: "The sheet's questions line was altered, so its questions are unknown and it was not graded. Restore that line from the original sheet.",
  },
};
