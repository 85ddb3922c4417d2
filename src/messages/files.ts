import type { Problem } from "./errors.ts";
import type { Text } from "./text.ts";

const CAUSES: Record<string, Problem> = {
  ENOENT: {
    cause: { zh: "没有这个文件或文件夹。", en: "There is no such file or folder." },
    next: { zh: "请检查路径和当前目录。", en: "Check the path and the current folder." },
  },
  EISDIR: {
    cause: { zh: "这是一个文件夹，不是文件。", en: "This is a folder, not a file." },
    next: { zh: "请给出文件的路径。", en: "Give the path of a file." },
  },
  ENOSPC: {
    cause: { zh: "磁盘已满。", en: "The disk is full." },
    next: { zh: "请腾出空间后重试。", en: "Free some space and try again." },
  },
  EEXIST: {
    cause: { zh: "文件已存在，keel 不会覆盖它。", en: "The file exists, and keel will not overwrite it." },
    next: { zh: "请换一个文件名，或先把它移走。", en: "Choose another name, or move the file away first." },
  },
};

const CHECK_ACCESS: Text = {
  zh: "请检查路径和权限，并关闭正在使用该文件的程序。",
  en: "Check the path and its permissions, and close any program that has the file open.",
};

export function fileProblem(code: string): Problem {
  const cause = { zh: `无法访问（${code}）。`, en: `It cannot be accessed (${code}).` };
  return CAUSES[code] ?? { cause, next: CHECK_ACCESS };
}

export function tooLarge(maxBytes: number): Problem {
  const limit = maxBytes >= 2 ** 20 ? `${maxBytes / 2 ** 20} MiB` : `${maxBytes / 2 ** 10} KiB`;
  return {
    cause: { zh: `文件超过了 ${limit} 的上限。`, en: `The file is larger than the limit of ${limit}.` },
    next: { zh: "请确认选对了文件，或把它拆小。", en: "Check that it is the right file, or split it." },
  };
}
