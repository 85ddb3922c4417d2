import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Progress, Runner } from "../broker/types.ts";
import { courseFiles, type Kind, normaliseId } from "../course/folder.ts";
import { type Grader, loadGrader } from "../course/grader.ts";
import { type Lab, loadLab, loadLabs } from "../course/lab.ts";
import { runExperiment } from "../course/lab-run.ts";
import { verifyText } from "../messages/verify.ts";
import { type Chapter, checkChapter, readChapter } from "./chapter.ts";
import { type Check, checkOf, type Suite } from "./check.ts";
import { verifyGrader } from "./graders.ts";
import { checkTrial, type Printed, printedBy } from "./labs.ts";

export interface Plan {
  labs: Lab[];
  graders: Grader[];
  chapters: Chapter[];
}

/** Reads everything first, so that a bad file is reported before a broker is started. No id means all of them. */
export async function planVerification(ids: string[], chapters: string[], course?: string): Promise<Plan> {
  const [labIds, graderIds] = [idsOf("lab", course), idsOf("grader", course)];
  const chosen = [...new Set(ids.length > 0 ? ids.map(normaliseId) : [...labIds, ...graderIds])];
  // An id needs only one of the two files. With neither, loading its lab says what is missing.
  const withLab = chosen.filter((id) => labIds.includes(id) || !graderIds.includes(id));
  return {
    labs: await (chosen.length > 0 ? Promise.all(withLab.map((id) => loadLab(id, course))) : loadLabs(course)),
    graders: await Promise.all(chosen.filter((id) => graderIds.includes(id)).map((id) => loadGrader(id, course))),
    chapters: [...new Set(chapters)].map(readChapter),
  };
}

function idsOf(kind: Kind, course: string | undefined): string[] {
  return course === undefined || existsSync(join(course, `${kind}s`)) ? [...courseFiles(kind, course).keys()] : [];
}

/** Yields each suite as it ends. Nothing is left on the broker. */
export async function* verify(plan: Plan, runner: Runner, progress: Progress): AsyncGenerator<Suite> {
  const printed: Printed[] = [];
  for (const lab of plan.labs) {
    const checks: Check[] = [];
    for (const experiment of lab.experiments) {
      const trial = await runExperiment(lab, experiment, { runner, progress, keep: false });
      checks.push(checkTrial(lab, trial, runner.info));
      printed.push(printedBy(lab, trial, runner.info));
    }
    yield { name: `lab ${lab.id}`, checks };
  }
  for (const chapter of plan.chapters)
    yield { name: `chapter ${chapter.file}`, checks: checkChapter(chapter, printed) };
  for (const grader of plan.graders) {
    const results = await progress(verifyText.provingGrader(grader.id), () => verifyGrader(grader, runner));
    const checks = results.map(({ exercise, failures, skipped }) =>
      checkOf(exercise, runner.info, { faults: failures.map((what) => ({ what })), notRun: skipped }),
    );
    yield { name: `grader ${grader.id}`, checks };
  }
}
