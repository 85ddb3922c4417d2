import * as Flags from "@oclif/core/flags";
import { courseFlag, help, rabbitmqFlag } from "./flags.ts";

/** For the commands that open a lab or a file. */
export const sourceFlags = {
  experiment: Flags.string({ summary: help("实验里的哪一个小实验", "Which experiment of the lab"), helpValue: "NAME" }),
  vhost: Flags.string({ summary: help("文件里的哪一个 vhost", "Which vhost of the file"), helpValue: "NAME" }),
  ...courseFlag,
  ...rabbitmqFlag,
};
