import { z } from "zod";
import { readText } from "../files/read.ts";
import { inputText } from "../messages/contract-input.ts";
import { documentText } from "../messages/documents.ts";
import { InputError } from "../messages/errors.ts";
import { YamlDocument } from "../scenario/document.ts";
import { shortText, table } from "../scenario/fields.ts";
import type { Claim } from "./promises.ts";

const VERSION = 1;
const MAX_BYTES = 2 ** 20;

const queues = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(shortText).min(1));

const promise = z.strictObject({
  vhost: shortText.optional(),
  from: shortText,
  every: shortText.default("#"),
  headers: table,
  reaches: queues.optional(),
  "never-reaches": queues.optional(),
  "never-dropped": z.literal(true).optional(),
});

const file = z.strictObject({ version: z.unknown().optional(), promises: z.array(promise).min(1) });

/** One claim for each queue that a promise names. */
export function readPromises(path: string): Claim[] {
  const text = readText(path, MAX_BYTES);
  if (text.trim() === "") throw new InputError(documentText.missing("promises"), { file: path });
  const document = new YamlDocument(text, path);
  const { version = VERSION } = document.parse(z.object({ version: z.coerce.number().optional() }));
  if (version > VERSION) throw new InputError(inputText.newerVersion(version), { file: path });
  return document.parse(file).promises.flatMap(({ vhost, from, every, headers, ...written }, index) => {
    const about = { vhost, from, every, headers, line: document.lineOf(["promises", index]) };
    const claims: Claim[] = (["reaches", "never-reaches"] as const).flatMap((kind) =>
      (written[kind] ?? []).map((queue) => ({ ...about, kind, queue })),
    );
    if (written["never-dropped"]) claims.push({ ...about, kind: "never-dropped" });
    if (claims.length === 0) throw document.error(["promises", index], inputText.promisesNothing);
    // Read as plain text, `order*` would make a promise about one odd key, and prove it.
    if (/[^.][*#]|[*#][^.]|[。．｡＊＃]/.test(every))
      throw document.error(["promises", index, "every"], inputText.promisePattern(every));
    const unsendable = Object.keys(headers).find((name) => ["CC", "BCC", "x-match"].includes(name));
    if (unsendable) throw document.error(["promises", index, "headers"], inputText.promiseHeader(unsendable));
    return claims;
  });
}
