import type { Progress, Runner } from "../broker/types.ts";
import { normaliseId } from "../course/folder.ts";
import { type Lab, loadLab, loadLabs } from "../course/lab.ts";
import { runExperiment } from "../course/lab-run.ts";
import { type Chapter, checkChapter, readChapter } from "./chapter.ts";
import type { Check, Suite } from "./check.ts";
import { checkTrial, type Printed, printedBy } from "./labs.ts";

export interface Plan {
  labs: Lab[];
  chapters: Chapter[];
}

/** Reads everything first, so that a bad file is reported before a broker is started. No id means every lab. */
export async function planVerification(ids: string[], chapters: string[], course?: string): Promise<Plan> {
  const chosen = new Set(ids.map(normaliseId));
  const labs = await (chosen.size > 0 ? Promise.all([...chosen].map((id) => loadLab(id, course))) : loadLabs(course));
  return { labs, chapters: [...new Set(chapters)].map(readChapter) };
}

/** Yields each suite as it ends. Nothing is left on the broker. */
export async function* verify({ labs, chapters }: Plan, runner: Runner, progress: Progress): AsyncGenerator<Suite> {
  const printed: Printed[] = [];
  for (const lab of labs) {
    const checks: Check[] = [];
    for (const experiment of lab.experiments) {
      const trial = await runExperiment(lab, experiment, { runner, progress, keep: false });
      checks.push(checkTrial(lab, trial, runner.info));
      printed.push(printedBy(lab, trial, runner.info));
    }
    yield { name: `lab ${lab.id}`, checks };
  }
  for (const chapter of chapters) yield { name: `chapter ${chapter.file}`, checks: checkChapter(chapter, printed) };
}
