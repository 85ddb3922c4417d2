import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadGrader } from "../../course/grader.ts";
import { rulesFor } from "../../engine/rules.ts";
import { replaceFile } from "../../files/write.ts";
import { maximumOf } from "../../grading/grade.ts";
import { hostedText } from "../../messages/bundle.ts";
import { checkText } from "../../messages/check.ts";
import { classText } from "../../messages/classroom.ts";
import { feedbackText } from "../../messages/report.ts";
import type { Lang, Text } from "../../messages/text.ts";
import { gradeStudent } from "../grade-student.ts";
import type { Claim } from "../identity/claim.ts";
import { type Entry, oneStudentsWork } from "../intake/entry.ts";
import { takeIn } from "../intake/walk.ts";
import { type Row, roundMark } from "../record.ts";
import { type Assignment, saltsFor } from "../salts.ts";
import { cleanNumber, namesDiffer, numberKey } from "../student.ts";

export const HOSTED_SETTINGS = "keel-gradescope.json";

export interface HostedSettings {
  format: 1;
  labs: string[];
  lang: Lang;
  prose?: boolean;
  rabbitmq?: string;
  assignments: Assignment[];
}

interface User {
  sid?: string | null;
  email?: string;
  name?: string;
}

/** Grades the one submission in Gradescope's layout at `root`. */
export async function runOnGradescope(root: string): Promise<void> {
  const settings: HostedSettings = JSON.parse(readFileSync(join(root, "source", HOSTED_SETTINGS), "utf8"));
  const metadata = join(root, "submission_metadata.json");
  const { users = [] }: { users?: User[] } = existsSync(metadata) ? JSON.parse(readFileSync(metadata, "utf8")) : {};
  const entries = oneStudentsWork(await takeIn([join(root, "submission")], [], () => {}));
  replaceFile(join(root, "results", "results.json"), JSON.stringify(await resultFor(entries, users, settings)));
}

async function resultFor(entries: Entry[], users: User[], settings: HostedSettings): Promise<object> {
  const { lang, prose } = settings;
  const plain = (lines: Text[]): object => ({
    output: lines.map((line) => line[lang]).join("\n"),
    output_format: "text",
  });
  const notGraded = (why: Text): object => ({ score: 0, ...plain([hostedText.notGraded, why]) });
  const ids = settings.labs.filter((id) => entries.some(({ sheet }) => sheet?.lab === id));
  if (ids.length > 1) return notGraded(hostedText.severalLabs(ids));
  const assignments = settings.assignments.filter(({ lab }) => lab === ids[0]);
  const given = assignments.flatMap(({ students }) => students);
  const salts = saltsFor(
    assignments,
    given.map(({ number }) => number),
    false,
  );
  const graders = await Promise.all(ids.map((id) => loadGrader(id)));
  const labs = graders.map((grader) => ({ grader, max: maximumOf(grader, prose), salts }));
  const claims = entries.map((entry) => claimOf(entry, users, given));
  const setting = {
    labs,
    accepted: settings.labs,
    rules: settings.rabbitmq ? rulesFor(settings.rabbitmq) : undefined,
    prose,
  };
  const [row] = gradeStudent({ id: "" }, claims, setting).rows;
  if (row?.withheld && claims.some(({ disputed }) => disputed)) return notGraded(feedbackText.withheld);
  if (row?.status !== "graded" || row.withheld) return notGraded(row?.withheld ?? row?.reason ?? hostedText.noSheet);
  // With marks shown at once, handing in again and again would give an assigned sheet's answers away.
  const isAssigned = assignments.length > 0;
  const invalid = row.exercises.filter(({ status }) => status === "invalid").map(({ id }) => id);
  const lines = [
    hostedText.counted(row.file?.replace(/^submission\//, "") ?? ""),
    ...(isAssigned ? [hostedText.readable] : row.notes.map(({ line, text }) => classText.line(line, text))),
    ...(invalid.length > 0 ? [hostedText.invalid(invalid)] : []),
    ...(row.score === null ? [hostedText.waiting] : []),
  ];
  return {
    score: roundMark(row.exercises.reduce((sum, { score }) => sum + (score ?? 0), 0)),
    ...plain(lines),
    extra_data: { lab: row.lab, versions: row.versions },
    tests: testsOf(row, lang, isAssigned ? "after_published" : "visible"),
  };
}

function claimOf(entry: Entry, users: User[], given: Assignment["students"]): Claim {
  const typed = entry.sheet?.student ?? "";
  const numbers = users.flatMap(({ sid, email = "" }) =>
    sid ? cleanNumber(String(sid)) : (given.find((each) => each.email === email.toLowerCase())?.number ?? []),
  );
  const isOwn = numbers.length === 0 || numbers.some((number) => numberKey(number) === numberKey(typed));
  const assignee = given.find(({ number }) => numberKey(number) === numberKey(typed))?.name ?? "";
  const disputed =
    numbers.length === 0 && users.length > 0 && users.every(({ name = "" }) => namesDiffer(name, assignee));
  return { entry, person: { id: "" }, drawnFor: (isOwn ? typed : numbers[0]) || undefined, concerns: [], disputed };
}

function testsOf({ exercises }: Row, lang: Lang, visibility: string): object[] {
  return exercises.map(({ id, score, max, answer, feedback, diagnosis, status }, index) => ({
    name: id,
    number: String(index + 1),
    ...(status === "manual" ? { status: "passed" } : { score, max_score: max }),
    output: [status === "manual" && answer, feedback[lang], diagnosis && checkText.mistake[lang] + diagnosis.text[lang]]
      .filter(Boolean)
      .join("\n"),
    output_format: "text",
    visibility,
  }));
}
