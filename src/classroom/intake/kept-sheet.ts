import { normaliseId } from "../../course/folder.ts";
import type { Sheet } from "../../sheet/read.ts";
import { cleanNumber } from "../student.ts";

/** A sheet between reading and grading. It is packed, since a whole class waits here at once. */
export interface KeptSheet {
  lab: string;
  student?: string;
  name?: string;
  packed: Uint8Array;
}

/** For each line its text, and five numbers: line, indent, where the value starts, and where the name starts and ends. */
type Packed = [head: Omit<Sheet, "lines">, texts: string[], numbers: number[]];

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder()];

export function keepSheet({ lines, ...head }: Sheet): KeptSheet {
  const numbers: number[] = [];
  for (const { number, indent, text, name, value } of lines) {
    const start = name === undefined ? -1 : text.indexOf(name);
    numbers.push(number, indent, text.length - value.length, start, start + (name?.length ?? 0));
  }
  // Not a Buffer, which would keep alive the pool that it shares with short-lived ones.
  const packed = ENCODER.encode(JSON.stringify([head, lines.map(({ text }) => text), numbers] satisfies Packed));
  // A piece of a string holds on to all of it, so these are copied.
  const { lab, student, name }: Sheet = JSON.parse(JSON.stringify(head));
  return { lab: normaliseId(lab), student: cleanNumber(student ?? "") || undefined, name, packed };
}

export function openSheet({ packed }: KeptSheet): Sheet {
  const [head, texts, numbers]: Packed = JSON.parse(DECODER.decode(packed));
  const lines = texts.map((text, index) => {
    const at = (field: number): number => numbers[5 * index + field] as number;
    const name = at(3) < 0 ? undefined : text.slice(at(3), at(4));
    return { number: at(0), indent: at(1), text, name, value: text.slice(at(2)) };
  });
  return { ...head, lines };
}
