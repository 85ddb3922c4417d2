import type { Text } from "./text.ts";

export const assignText = {
  notASaltFile: {
    cause: {
      zh: "这不是 keel assign 保存的盐值文件，或者它已损坏。",
      en: "This is not a salt file from keel assign, or it is damaged.",
    },
    next: {
      zh: "请用另一份副本（在名单旁边或 keel 的状态文件夹里）替换它。",
      en: "Replace it with the other copy, which is beside the roster or in keel's state folder.",
    },
  },
  sheetExists: {
    cause: {
      zh: "文件已存在，而且和将要生成的答题卡不同。keel 不会覆盖它。",
      en: "This file exists and differs from the sheet to be written. keel will not overwrite it.",
    },
    next: { zh: "请换一个 --out 文件夹，或先把它移走。", en: "Choose another --out folder, or move the file away." },
  },
  nowhereForSalt: {
    cause: {
      zh: "名单和 keel 的状态文件夹都在要发给学生的文件夹里，盐值无处存放。",
      en: "The roster and keel's state folder both lie in the folder to hand out, so the salt has no private place.",
    },
    next: { zh: "请换一个 --out 文件夹。", en: "Choose another --out folder." },
  },
  written: (lab: string, written: number, kept: number, out: string): Text => ({
    zh: `已在 ${out} 生成 ${written} 份实验 ${lab} 的答题卡${kept > 0 ? `，另有 ${kept} 份早已存在` : ""}。请把每份只发给本人。`,
    en: `Sheets for lab ${lab} written to ${out}: ${written}${kept > 0 ? `, beside ${kept} already there` : ""}. Give each student only their own.`,
  }),
  saltKept: {
    zh: "批改时需要盐值，keel grade 会自己找到它。请保管好，不要发给学生：",
    en: "Grading needs the salt, and keel grade finds it by itself. Keep it, and keep it from students:",
  },
};
