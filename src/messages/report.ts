import { inBoth, type Text } from "./text.ts";

export const reportText = {
  title: { zh: "班级报告", en: "Class report" },
  hideNames: { zh: "隐藏姓名", en: "Hide names" },
  otherLanguage: { zh: "English", en: "中文" },
  scored: { zh: "有成绩", en: "with a score" },
  mean: { zh: "平均分", en: "mean" },
  median: { zh: "中位数", en: "median" },
  misconceptions: { zh: "最常见的误解", en: "Most common misconceptions" },
  noMisconceptions: { zh: "没有发现已知的误解。", en: "No known misconception was found." },
  distribution: { zh: "成绩分布", en: "Distribution of scores" },
  axis: { zh: "得分率（%）", en: "share of the points (%)" },
  difficulty: { zh: "各题得分率（从难到易）", en: "Points earned by exercise, hardest first" },
  allClear: { zh: "没有需要处理的事项。", en: "Nothing needs your attention." },
  students: { zh: "学生", en: "Students" },
  search: { zh: "搜索学号、姓名、状态或误解", en: "Search by number, name, status or misconception" },
  showMore: { zh: "显示更多", en: "Show more" },
  close: { zh: "关闭", en: "Close" },
  more: (count: number): Text => ({ zh: `还有 ${count} 条，见 results.json`, en: `${count} more are in results.json` }),
};

export const feedbackText = {
  title: { zh: "作业反馈", en: "Feedback" },
  comment: { zh: "教师评语：", en: "Instructor's comment: " },
  byHand: { zh: "此分由教师给出。", en: "The instructor gave this mark." },
  withheld: {
    zh: "这份答题卡需要教师核实，暂时没有分数。",
    en: "This sheet has no score until the instructor has checked it.",
  },
};

export function handMarkText({ comment }: { comment?: string }): Text {
  return comment ? inBoth((lang) => feedbackText.comment[lang] + comment) : feedbackText.byHand;
}
