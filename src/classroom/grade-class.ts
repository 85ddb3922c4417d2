import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { digest } from "../broker/own/home.ts";
import { lock } from "../broker/own/lock.ts";
import type { Progress } from "../broker/types.ts";
import { InputError } from "../messages/errors.ts";
import { marksText } from "../messages/marks.ts";
import type { Lang } from "../messages/text.ts";
import { gradeStudent } from "./grade-student.ts";
import type { Class } from "./load-class.ts";
import { HandMarks } from "./marks/apply.ts";
import { readMarks } from "./marks/file.ts";
import { marksSink } from "./marks/gather.ts";
import { History, type Move } from "./marks/history.ts";
import { changesCsv } from "./output/changes.ts";
import { type FilledColumn, FilledCopy } from "./output/filled.ts";
import { OutputFolder } from "./output/folder.ts";
import { gradebookSink } from "./output/gradebook.ts";
import { junitSink } from "./output/junit.ts";
import { resultsSink } from "./output/results.ts";
import type { Run, Sink, Summary } from "./output/sink.ts";
import { OUTPUT } from "./own-files.ts";
import type { Attention, StudentRecord } from "./record.ts";
import { Tally } from "./statistics.ts";

/** What happens to a record between grading and the outputs. */
interface Amendments {
  amend(record: StudentRecord): void;
  attention(): Attention[];
}

/** Grades one student at a time, hands each to every sink, and lets go of their sheets. */
export async function gradeClass({ people, setting }: Class, sinks: Sink[], amendments?: Amendments): Promise<Summary> {
  const tallies = setting.labs.map(({ grader, max }) => new Tally(grader, max));
  const statuses: Summary["statuses"] = {};
  const attention: Attention[] = [];
  for (const [person, claims] of people) {
    const record = gradeStudent(person, claims.splice(0), setting);
    amendments?.amend(record);
    for (const { status } of record.rows) statuses[status] = (statuses[status] ?? 0) + 1;
    for (const [index, row] of record.totals.entries()) if (row) tallies[index]?.add(row);
    for (const each of record.attention) attention.push(each);
    for (const sink of sinks) sink.add(record);
  }
  const labs = tallies.map((tally) => tally.figures());
  const summary = {
    students: people.size,
    statuses,
    labs,
    attention: (amendments?.attention() ?? []).concat(attention),
  };
  for (const sink of sinks) await sink.finish(summary);
  return summary;
}

export interface FolderOptions {
  out: string;
  lang: Lang;
  scale?: number;
  column?: string;
  progress: Progress;
  /** The outputs that are for looking at: pages, and whatever the terminal shows. */
  views(folder: OutputFolder, run: Run): Sink[];
}

export interface Written extends Summary {
  moved: Move[];
  filled?: { name: string; columns: FilledColumn[] };
}

/** Grades with the instructor's marks, and replaces the results in `out`. */
export async function gradeIntoFolder(loaded: Class, options: FolderOptions): Promise<Written> {
  const unlock = await lock(`keel-out-${digest(resolve(options.out))}`, options.progress);
  let folder: OutputFolder | undefined;
  try {
    folder = new OutputFolder(options.out);
    return await fill(folder, loaded, options);
  } finally {
    folder?.discard();
    unlock();
  }
}

async function fill(
  folder: OutputFolder,
  loaded: Class,
  { out, lang, scale, column, views }: FolderOptions,
): Promise<Written> {
  const { roster, people, setting, mainLab } = loaded;
  const { labs } = setting;
  const run = { labs, lang, scale };
  const savedAsWorkbook = join(out, "marks.xlsx");
  if (existsSync(savedAsWorkbook)) throw new InputError(marksText.savedAsWorkbook, { file: savedAsWorkbook });
  const edited = folder.editedMarks();
  const marksFile = edited && (await readMarks(edited, join(out, OUTPUT.marks)));
  const history = new History(folder.memory);
  const marks = new HandMarks(marksFile, people.keys(), labs, history);
  const ids = labs.map(({ grader }) => grader.id);
  const copy = roster && new FilledCopy(roster, run, { labs: ids, main: mainLab, column, lang, file: roster.file });
  const sinks = [
    resultsSink(folder.stream(OUTPUT.results), run),
    junitSink(folder.stream(OUTPUT.junit), lang),
    gradebookSink(folder, run),
    marksSink(folder, marksFile, labs, lang),
    ...views(folder, run),
  ];
  const summary = await gradeClass(loaded, sinks, {
    amend(record) {
      marks.apply(record);
      copy?.fill(record);
    },
    attention: () => marks.leftOver().concat(copy?.attention ?? []),
  });
  const filled = copy && { name: copy.name, columns: await copy.write(folder) };
  const moved = history.moved();
  if (moved.length > 0) folder.write(OUTPUT.changes, changesCsv(moved, lang));
  folder.commit(history.memory, roster?.file);
  return { ...summary, moved, filled };
}
