import type { Text } from "./text.ts";

export const bundleText = {
  gradescope: (file: string): Text => ({
    zh: `已生成 ${file}。请在 Gradescope 作业的 Configure Autograder 页面上传它。`,
    en: `Wrote ${file}. Upload it on the assignment's Configure Autograder page in Gradescope.`,
  }),
  portable: (file: string): Text => ({
    zh: `已生成 ${file}。学生解压后，只要装有 Node 20.19 或更新版本，就能运行里面的 keel（Windows 上是 keel.cmd）。`,
    en: `Wrote ${file}. Unzipped, its keel (keel.cmd on Windows) needs only Node 20.19 or later.`,
  }),
  holdsSalt: (labs: readonly string[]): Text => ({
    zh: `它带有实验 ${labs.join("、")} 的盐值，只接受 keel assign 生成的答题卡，切勿发给学生。要批改练习卷，请加 --practice 重新生成。`,
    en: `It holds the salt of lab ${labs.join(", ")} and accepts only sheets from keel assign, so keep it from students. For practice sheets, bundle again with --practice.`,
  }),
};

export const hostedText = {
  notGraded: { zh: "未评分：下面的 0 分不是成绩。", en: "Not graded: the 0 shown is not a mark." },
  noSheet: { zh: "提交里没有答题卡。", en: "The submission holds no answer sheet." },
  severalLabs: (labs: readonly string[]): Text => ({
    zh: `提交里有多个实验的答题卡（${labs.join("、")}）。请只提交本次作业的那一份。`,
    en: `The submission holds sheets for several labs (${labs.join(", ")}). Hand in only this assignment's.`,
  }),
  counted: (file: string): Text => ({ zh: `批改的文件：${file}`, en: `Graded: ${file}` }),
  waiting: {
    zh: "简答题还要由教师评分，没有计入这个分数。",
    en: "Prose still waits for the instructor's mark, and is not in this score.",
  },
  readable: {
    zh: "答题卡已收到，可以读取。成绩公布后才能看到得分。",
    en: "The sheet was received and can be read. Marks show once grades are published.",
  },
  invalid: (ids: readonly string[]): Text => ({
    zh: `这些题的答案读不懂，请用 keel check 检查：${ids.join("、")}`,
    en: `These answers cannot be read; try keel check: ${ids.join(", ")}`,
  }),
  crashed: {
    zh: "keel 没能运行完，这不是你的错，这个 0 分也不是成绩。请告诉教师。",
    en: "keel did not run to its end. This is not your mistake and the 0 is not a mark; please tell your instructor.",
  },
};
