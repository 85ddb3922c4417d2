import { once } from "node:events";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import type { FolderOptions, Written } from "../../classroom/grade-class.ts";
import type { Class } from "../../classroom/load-class.ts";
import { resultsSink } from "../../classroom/output/results.ts";
import type { Sink, Summary } from "../../classroom/output/sink.ts";
import { OUTPUT } from "../../classroom/own-files.ts";
import { classText, outputText } from "../../messages/classroom.ts";
import type { Lang } from "../../messages/text.ts";
import { showProgress } from "../progress.ts";
import { feedbackSink } from "./feedback-page.ts";
import { ProgressBar } from "./progress-bar.ts";
import { reportSink } from "./report.ts";
import { summaryLines, writtenLines } from "./summary.ts";
import { ScoreTable } from "./table.ts";

interface Options {
  lang: Lang;
  json: boolean;
  out?: string;
  scale?: number;
}

const MAX_SHEETS_IN_FULL = 3;
const MAX_STUDENTS_BESIDE_FOLDER = 20;

/** What `keel grade` shows in the terminal. */
export class ClassView {
  private readonly bar = new ProgressBar();
  private sheets = 0;
  private table: ScoreTable | undefined;

  constructor(private readonly options: Options) {}

  sheetRead(): void {
    this.bar.show(classText.reading[this.options.lang], ++this.sheets);
  }

  sinksFor({ people, setting }: Class): Sink[] {
    const { lang, json, out, scale } = this.options;
    const run = { labs: setting.labs, lang, scale };
    let done = 0;
    const progress = { add: () => this.bar.show(classText.grading[lang], ++done, people.size), finish() {} };
    if (json && out === undefined) {
      const results = resultsSink((text) => void process.stdout.write(text), run);
      return process.stdout.isTTY ? [results] : [results, progress];
    }
    if (json || (out !== undefined && people.size > MAX_STUDENTS_BESIDE_FOLDER)) return [progress];
    this.table = new ScoreTable(run, this.sheets <= MAX_SHEETS_IN_FULL);
    return [this.table, progress];
  }

  forFolder(sinks: Sink[]): Pick<FolderOptions, "views" | "progress"> {
    return {
      views: (folder, run) => [reportSink(folder.stream(OUTPUT.report), run), feedbackSink(folder, run), ...sinks],
      progress: (_label, work) => showProgress(this.options.lang)(outputText.waiting, work),
    };
  }

  show(summary: Summary): void {
    if (!this.options.json) this.print(summaryLines(summary, this.options.lang));
  }

  async showWritten(out: string, written: Written): Promise<void> {
    const { lang, json } = this.options;
    this.print([...summaryLines(written, lang, join(out, OUTPUT.report)), ...writtenLines(written, out, lang)]);
    if (!json) return;
    const results = createReadStream(join(out, OUTPUT.results));
    results.pipe(process.stdout).on("error", () => results.destroy());
    await once(results, "close");
  }

  close(): void {
    this.bar.clear();
  }

  private print(lines: string[]): void {
    this.bar.clear();
    const text = (this.table?.lines() ?? []).concat(lines).join("\n").trimEnd();
    (this.options.json ? process.stderr : process.stdout).write(`${text}\n`);
  }
}
