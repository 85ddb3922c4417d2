import type { Problem } from "./errors.ts";
import type { Text } from "./text.ts";

const ASK_AGAIN: Text = {
  zh: "请让学生重新提交纯文本的答题卡（.yaml）。",
  en: "Ask the student for the answer sheet as plain text (.yaml).",
};

const UNPACK: Text = { zh: "请先解压，再批改解压出来的文件。", en: "Unpack it, then grade the files that it held." };

function unreadable(zh: string, en: string, next: Text = ASK_AGAIN): Problem {
  return { cause: { zh, en }, next };
}

/** Why something that was handed in cannot be graded. */
export const intakeText = {
  empty: unreadable("文件是空的。", "The file is empty."),
  nothingInside: unreadable("里面没有任何文件。", "It holds no files."),
  notASheet: unreadable(
    "这不是答题卡：找不到 lab 和 answers。",
    "This is not an answer sheet: it has no lab and answers.",
  ),
  format: (format: string): Problem =>
    unreadable(
      `这是 ${format} 文件，不是答题卡。`,
      `This is not an answer sheet but a file of another kind: ${format}.`,
    ),
  otherArchive: (format: string): Problem =>
    unreadable(`keel 打不开这种压缩格式（${format}）。`, `keel cannot open this kind of archive (${format}).`, UNPACK),
  damaged: unreadable("压缩包已损坏或不完整。", "The zip is damaged or incomplete.", {
    zh: "请重新下载，或让学生重新提交。",
    en: "Download it again, or ask the student to hand it in again.",
  }),
  encrypted: unreadable("压缩包有密码。", "The zip is protected by a password."),
  link: unreadable(
    "这是链接或特殊文件，keel 不会打开它。",
    "This is a link or a special file, which keel never follows.",
  ),
  escapingPath: unreadable("这个路径指向压缩包之外。", "This path leads out of the archive."),
  tooDeep: (depth: number): Problem =>
    unreadable(`嵌套超过了 ${depth} 层的上限。`, `It is nested deeper than the limit of ${depth} levels.`),
  tooManyFiles: (count: number): Problem =>
    unreadable(`文件数超过了 ${count} 个的上限。`, `It holds more than the limit of ${count} files.`),
  bomb: (mebibytes: number): Problem =>
    unreadable(`解压后超过了 ${mebibytes} MiB 的上限。`, `It unpacks to more than its limit of ${mebibytes} MiB.`),
  largeArchive: (mebibytes: number): Problem =>
    unreadable(
      `文件超过了 ${mebibytes} MiB 的上限。`,
      `The file is larger than the limit of ${mebibytes} MiB.`,
      UNPACK,
    ),
  otherLab: (lab: string, labs: readonly string[]): Problem =>
    unreadable(
      `答题卡写的是实验 ${lab}，而本次批改的是：${labs.join("、")}。`,
      `The sheet is for lab ${lab}, but the labs being graded are: ${labs.join(", ")}.`,
      { zh: "请核对答题卡里的 lab，以及 --lab 和 --course。", en: "Check the sheet's lab, and --lab and --course." },
    ),
  badExport: unreadable(
    "读不懂 Gradescope 的 submission_metadata.yml，无法确定每份作业是谁交的。",
    "Gradescope's submission_metadata.yml cannot be read, so nothing says who handed in what.",
    { zh: "请从 Gradescope 重新导出。", en: "Export the submissions from Gradescope again." },
  ),
  nothingFound: unreadable("这里没有任何提交。", "There are no submissions here.", {
    zh: "请给出答题卡、存放答题卡的文件夹或平台下载的 zip。",
    en: "Name answer sheets, a folder of them, or a zip from your platform.",
  }),
  ownFault: (detail: string): Problem =>
    unreadable(
      `keel 自身出错，不是学生的问题：${detail}`,
      `keel itself failed; this is not the student's mistake: ${detail}`,
      {
        zh: "请人工批改，并把这份文件反馈给维护者。",
        en: "Mark it by hand, and report the file to keel's maintainers.",
      },
    ),
};
