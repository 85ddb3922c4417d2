import type { Grader } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import { gradeSheet } from "../grading/grade.ts";
import type { SheetResult } from "../grading/result.ts";
import { attentionText, type Concern } from "../messages/attention.ts";
import { messageOf, type Problem } from "../messages/errors.ts";
import { intakeText } from "../messages/intake.ts";
import { inBoth } from "../messages/text.ts";
import { type Attempt, isBlank, rankAttempts } from "./attempts.ts";
import type { Claim } from "./identity/claim.ts";
import { type KeptSheet, openSheet } from "./intake/kept-sheet.ts";
import { attentionFor, type Person, type Row, type StudentRecord } from "./record.ts";
import type { Salts } from "./salts.ts";

export interface GradedLab {
  grader: Grader;
  max: number;
  salts: Salts;
}

export interface Setting {
  /** The labs of this run, a column each. */
  labs: GradedLab[];
  /** The labs that a sheet may be for. */
  accepted: string[];
  rules?: Rules;
  prose?: boolean;
}

export function gradeStudent(person: Person, claims: Claim[], setting: Setting): StudentRecord {
  const attempts = claims.map((claim) => ({ claim, row: rowOf(claim, setting) }));
  const record: StudentRecord = { person, rows: [], totals: [], attention: [] };
  const flag = (row: Row, concerns: Concern[]): void => {
    for (const concern of concerns) record.attention.push(attentionFor(person, row.file, concern));
  };
  for (const { claim, row } of attempts) flag(row, claim.concerns);
  const unreadable = attempts.map(({ row }) => row).filter(({ status }) => status === "unreadable");
  for (const { grader, max } of setting.labs) {
    const [counted, ...others] = rankAttempts(
      attempts.filter(({ row }) => row.status === "graded" && row.lab === grader.id),
    );
    let total = counted?.row ?? unreadable.find(({ lab }) => lab === grader.id);
    if (counted) {
      flag(counted.row, [...concernsAbout(counted), ...doubtsAbout(counted, others)]);
      record.rows.push(counted.row, ...others.map(({ row }) => superseded(row, counted.row)));
    } else if (!total && (person.enrolled || unreadable.length > 0)) {
      total = emptyRow(null, grader.id, "missing", max);
      // Among several labs, nothing says which one an unreadable file was meant for.
      if (unreadable[0]) total.reason = attentionText.perhapsUnreadable;
      record.rows.push(total);
    }
    record.totals.push(total);
  }
  for (const row of unreadable) flag(row, row.reason ? [{ kind: "unreadable", text: row.reason }] : []);
  record.rows.push(...unreadable);
  if (record.rows.length === 0) record.rows.push(emptyRow(null, null, "missing", null));
  return record;
}

export function emptyRow(file: string | null, lab: string | null, status: Row["status"], max: number | null): Row {
  return { file, lab, status, score: null, max, notes: [], exercises: [] };
}

function rowOf(claim: Claim, setting: Setting): Row {
  const { entry } = claim;
  const lab = setting.labs.find(({ grader }) => grader.id === entry.sheet?.lab);
  const refuse = ({ cause, next }: Problem, line?: number): Row => {
    const meant = lab ?? (setting.labs.length === 1 ? setting.labs[0] : undefined);
    const reason = attentionText.reason({ cause, next }, line);
    return { ...emptyRow(entry.file, meant?.grader.id ?? null, "unreadable", meant?.max ?? null), reason };
  };
  if (!entry.sheet) return refuse(entry.problem, entry.line);
  if (!lab) return refuse(intakeText.otherLab(entry.sheet.lab.slice(0, 40), setting.accepted));
  try {
    const { score, max, versions, notes, exercises, withheld } = resultOf(entry.sheet, claim.drawnFor, lab, setting);
    const late = entry.upload?.late || undefined;
    const row: Row = {
      file: entry.file,
      lab: lab.grader.id,
      status: "graded",
      score,
      max,
      late,
      versions,
      notes,
      exercises,
    };
    if (!withheld && !claim.disputed) return row;
    const why = withheld?.text ?? attentionText.disputed(score, max);
    const next = withheld && attentionText.afterWithheld[withheld.reason];
    const text = next ? inBoth((lang) => `${why[lang]}\n${next[lang]}`) : why;
    return { ...row, score: null, withheld: text, notes: [], exercises: [] };
  } catch (error) {
    return refuse(intakeText.ownFault(messageOf(error)));
  }
}

function resultOf(
  kept: KeptSheet,
  student: string | undefined,
  lab: GradedLab,
  { rules, prose }: Setting,
): SheetResult {
  const sheet = openSheet(kept);
  const grade = (salt: string | undefined): SheetResult =>
    gradeSheet(sheet, lab.grader, { student, salt, rules, prose });
  const [likeliest, ...others] = lab.salts(student);
  const result = grade(likeliest);
  if (!result.withheld?.reason.startsWith("salt-")) return result;
  return others.map(grade).find(({ withheld }) => !withheld) ?? result;
}

function concernsAbout({ row }: Attempt): Concern[] {
  if (row.withheld) return [{ kind: "withheld", text: row.withheld }];
  const concerns = row.exercises.flatMap(({ id, status, feedback }) =>
    status === "invalid" ? [attentionText.invalid(id, feedback)] : [],
  );
  // A note that is part of an exercise's feedback is about an answer that was read.
  const note = row.notes.find(({ text }) => !row.exercises.some(({ feedback }) => feedback.en.includes(text.en)));
  if (isBlank(row)) concerns.push(attentionText.blank);
  // An answer under a misspelt name leaves a note and a blank.
  else if (note && row.exercises.some(({ status, max }) => status === "blank" && max > 0))
    concerns.push(attentionText.unread(note.line, note.text));
  return concerns;
}

/** Only a platform's own order settles which attempt the student meant. */
function doubtsAbout(counted: Attempt, others: Attempt[]): Concern[] {
  const sequence = counted.claim.entry.upload?.sequence ?? Number.NaN;
  const rivals = others.filter(
    ({ claim, row }) =>
      row.score !== counted.row.score && !isBlank(row) && !((claim.entry.upload?.sequence ?? Number.NaN) < sequence),
  );
  return rivals.length > 0
    ? [
        attentionText.attempts(
          counted.row.score,
          rivals.slice(0, 5).map(({ row }) => row),
        ),
      ]
    : [];
}

function superseded({ file, lab, max, late }: Row, counted: Row): Row {
  return { ...emptyRow(file, lab, "superseded", max), late, reason: attentionText.supersededBy(counted.file ?? "") };
}
