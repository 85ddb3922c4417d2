import { existsSync, readFileSync } from "node:fs";
import { loadGrader, loadGraders } from "../../course/grader.ts";
import { distributionFiles, type PackedFile } from "../../files/distribution.ts";
import { KEEL_VERSION } from "../../files/installation.ts";
import { onFile } from "../../files/read.ts";
import { createFile } from "../../files/write.ts";
import type { Lang } from "../../messages/text.ts";
import type { ClassOptions } from "../load-class.ts";
import { zipFiles } from "../output/zip.ts";
import { findAssignments } from "../salts.ts";
import { HOSTED_SETTINGS, type HostedSettings } from "./gradescope.ts";
import { CMD_LAUNCHER, RUN_AUTOGRADER, SETUP, SH_LAUNCHER } from "./scripts.ts";

export interface BundleOptions extends ClassOptions {
  out?: string;
  lang: Lang;
}

export interface Bundle {
  file: string;
  /** The labs whose salt it holds. */
  salted: string[];
}

export async function bundleGradescope(options: BundleOptions): Promise<Bundle> {
  const { course, lang, prose, rabbitmq } = options;
  const graders = await (options.lab
    ? Promise.all(options.lab.map((id) => loadGrader(id, course)))
    : loadGraders(course));
  const labs = graders.map(({ id }) => id);
  const assignments = options.practice ? [] : findAssignments(options).filter(({ lab }) => labs.includes(lab));
  const settings: HostedSettings = { format: 1, labs, lang, prose, rabbitmq, assignments };
  const scripts = { "setup.sh": SETUP, run_autograder: RUN_AUTOGRADER, [HOSTED_SETTINGS]: JSON.stringify(settings) };
  const file = save(options.out ?? "autograder.zip", [
    ...textFiles(scripts),
    ...inFolder("keel", distributionFiles(course)),
  ]);
  return { file, salted: [...new Set(assignments.map(({ lab }) => lab))] };
}

/** For handing to a class, so it never holds a salt. */
export async function bundlePortable({ out, course }: BundleOptions): Promise<Bundle> {
  await loadGraders(course);
  const name = `keel-${KEEL_VERSION}`;
  const files = [...textFiles({ keel: SH_LAUNCHER, "keel.cmd": CMD_LAUNCHER }), ...distributionFiles(course)];
  return { file: save(out ?? `${name}.zip`, inFolder(name, files)), salted: [] };
}

function textFiles(texts: Record<string, string>): PackedFile[] {
  return Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
}

function inFolder(folder: string, files: PackedFile[]): PackedFile[] {
  return files.map(({ path, bytes }) => ({ path: `${folder}/${path}`, bytes }));
}

function save(file: string, files: PackedFile[]): string {
  const bytes = zipFiles(files);
  const isThere = existsSync(file) && onFile(file, () => readFileSync(file)).equals(bytes);
  if (!isThere) createFile(file, bytes);
  return file;
}
