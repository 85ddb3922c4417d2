import * as Flags from "@oclif/core/flags";
import { help } from "./flags.ts";

export const saltFlag = {
  salt: Flags.string({
    summary: help(
      "keel assign 保存的盐值文件（通常会自动找到）",
      "A salt file from keel assign (usually found by itself)",
    ),
    helpValue: "FILE",
    multiple: true,
    multipleNonGreedy: true,
  }),
};

/** What `grade` and a hosted grader have in common. */
export const markingFlags = {
  lab: Flags.string({
    summary: help("只批改这个实验，可重复", "Grade only this lab; may be repeated"),
    helpValue: "ID",
    multiple: true,
    multipleNonGreedy: true,
  }),
  prose: Flags.boolean({
    summary: help("简答题也计分，由教师评分", "Let prose carry its points, to be marked by hand"),
  }),
  practice: Flags.boolean({
    summary: help("布置过正式答题卡的实验也接受练习卷", "Accept practice sheets for a lab that was assigned"),
  }),
  ...saltFlag,
};
