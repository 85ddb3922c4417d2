import { decodeText } from "../../files/read.ts";
import { InputError } from "../../messages/errors.ts";
import { intakeText } from "../../messages/intake.ts";
import { type FileItem, type Item, isFolder } from "./item.ts";

export type Platform = "chaoxing" | "canvas" | "moodle" | "gradescope" | "repository";

/** Who handed something in, as far as the platform says. */
export interface Owner {
  platform: Platform;
  /** The platform's own key for the student. */
  id: string;
  number?: string;
  name?: string;
  email?: string;
}

export interface Upload {
  /** Several for a group. */
  owners: Owner[];
  /** Greater for a later upload by the same student. */
  sequence?: number;
  late?: boolean;
}

const GRADESCOPE_METADATA = "submission_metadata.yml";
const MAX_METADATA_BYTES = 2 ** 27;

const MOODLE = /^([^_]*)_(\d+)_assignsubmission_[a-z]+(?:_|$)/;
const CANVAS = /^(.*?)(_LATE|_late)?_([1-9]\d*)_(?:([1-9]\d*)_.|(?:text|link)\.html$)/;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z0-9]+)_(?:(\d+)_)?./;
const NUMBER_AND_NAME = /^([A-Za-z]{0,4}\d{3}[A-Za-z0-9]*)[-_+ ]+(\p{L}.*?)(?:\.zip|\.rar|\.7z)?$/iu;
const COURSEWORK = /^(?:lab|hw|homework|answers?|sheet|实验|作业|答案|答题卡)(?![a-z])/i;

/** Says, for each item of one folder, who uploaded it. */
export async function uploadsIn(items: readonly Item[]): Promise<(Upload | "metadata" | undefined)[]> {
  const metadata = items.find(({ name }) => name === GRADESCOPE_METADATA);
  if (metadata && !isFolder(metadata)) {
    const uploads = await gradescopeUploads(metadata);
    return items.map((item) => (item === metadata ? "metadata" : uploads.get(item.name)));
  }
  const canvas = items.map(canvasUpload);
  // A student's own `lab_1_2026_x.yaml` looks the same, but not a folder full of them with distinct attachments.
  const attachments = new Set(canvas.flatMap((upload, index) => (upload ? [upload.sequence ?? -index] : [])));
  // Nor is `rabbitmq_1_20260001_x.yaml`, repeated for a whole class, the work of user 1.
  const users = new Set(canvas.flatMap((upload) => upload?.owners[0]?.id ?? []));
  const isCanvas = 2 * attachments.size >= items.length && (users.size > 1 || attachments.size < 4);
  return items.map((item, index) => moodleUpload(item) ?? (isCanvas ? canvas[index] : undefined) ?? namedUpload(item));
}

function moodleUpload({ name }: Item): Upload | undefined {
  const [, fullName, id] = MOODLE.exec(name) ?? [];
  return id ? { owners: [{ platform: "moodle", id, name: fullName }] } : undefined;
}

function canvasUpload(item: Item): Upload | undefined {
  if (isFolder(item)) return undefined;
  const anonymous = CANVAS_ANONYMOUS.exec(item.name);
  const [, name, late, id, attachment] = anonymous
    ? ["", undefined, ...anonymous.slice(1)]
    : (CANVAS.exec(item.name) ?? []);
  if (!id || COURSEWORK.test(name ?? "") || /^\d/.test(name ?? "")) return undefined;
  const sequence = attachment ? Number(attachment) : undefined;
  return { owners: [{ platform: "canvas", id, name }], sequence, late: Boolean(late) };
}

/** 学习通 packs each student's files as `学号-姓名.zip`; unpacked, that is a folder. */
function namedUpload(item: Item): Upload | undefined {
  if (!isFolder(item) && !/\.(zip|rar|7z)$/i.test(item.name)) return undefined;
  const [, number, name = ""] = NUMBER_AND_NAME.exec(item.name) ?? [];
  // `2026-spring` and `cs101-lab01` name a term and a course.
  if (!number || COURSEWORK.test(name) || /^(?:20\d\d|[a-z]{2,}\d{3})$/i.test(number)) return undefined;
  return { owners: [{ platform: "chaoxing", id: number, number, name: name.replace(/\s*[(（]\d+[)）]$/, "") }] };
}

interface Exported {
  ":submitters": { ":name"?: unknown; ":email"?: unknown; ":sid"?: unknown }[];
  ":created_at"?: unknown;
}

async function gradescopeUploads(metadata: FileItem): Promise<Map<string, Upload>> {
  const { parse } = await import("yaml");
  const text = (value: unknown): string | undefined => (typeof value === "string" && value.trim()) || undefined;
  try {
    if (metadata.size() > MAX_METADATA_BYTES) throw new RangeError();
    const options = { schema: "failsafe", uniqueKeys: false, maxAliasCount: -1, logLevel: "error" } as const;
    const exported: Record<string, Exported> = parse(decodeText(metadata.read()), options);
    const uploads = Object.entries(exported).map(([folder, submission]): [string, Upload] => {
      const owners = submission[":submitters"].map((submitter): Owner => {
        const [number, name, email] = [submitter[":sid"], submitter[":name"], submitter[":email"]].map(text);
        return { platform: "gradescope", id: email ?? number ?? folder, number, name, email };
      });
      const sequence = Date.parse(text(submission[":created_at"])?.replace(" ", "T").replace(" ", "") ?? "");
      return [folder, { owners, sequence: sequence || undefined }];
    });
    return new Map(uploads.filter(([, { owners }]) => owners.length > 0));
  } catch {
    throw new InputError(intakeText.badExport);
  }
}
