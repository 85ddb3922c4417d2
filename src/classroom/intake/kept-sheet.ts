import { normaliseId } from "../../course/folder.ts";
import type { Sheet } from "../../sheet/read.ts";
import { cleanNumber } from "../student.ts";

/** A sheet between reading and grading. It is packed, since a whole class waits here at once. */
export interface KeptSheet {
  lab: string;
  student?: string;
  name?: string;
  packed: Buffer;
}

type PackedLine = [number: number, indent: number, text: string, valueLength: number, name: string | null];

export function keepSheet({ lines, ...head }: Sheet): KeptSheet {
  const rows = lines.map((line) => [line.number, line.indent, line.text, line.value.length, line.name]);
  // A piece of a string holds on to all of it, so these are copied.
  const { lab, student, name }: Sheet = JSON.parse(JSON.stringify(head));
  const packed = Buffer.from(JSON.stringify([head, rows]));
  return { lab: normaliseId(lab), student: cleanNumber(student ?? "") || undefined, name, packed };
}

export function openSheet({ packed }: KeptSheet): Sheet {
  const [head, rows]: [Omit<Sheet, "lines">, PackedLine[]] = JSON.parse(packed.toString());
  const lines = rows.map(([number, indent, text, valueLength, name]) => ({
    number,
    indent,
    text,
    name: name ?? undefined,
    value: text.slice(text.length - valueLength),
  }));
  return { ...head, lines };
}
