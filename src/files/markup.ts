import { escapeUTF8 } from "entities/escape";

/** XML 1.0 has no way to write these, not even as references. */
const UNWRITABLE = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Text that stays text in HTML, SVG and XML, between tags or in a quoted attribute. */
export function escapeMarkup(text: string): string {
  return escapeUTF8(text.replace(UNWRITABLE, "\ufffd"));
}
