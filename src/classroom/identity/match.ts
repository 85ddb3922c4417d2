import { attentionText, type Concern } from "../../messages/attention.ts";
import { type Entry, typedNumbers } from "../intake/entry.ts";
import type { Owner } from "../intake/layouts.ts";
import type { Person } from "../record.ts";
import { cleanNumber, nameKeys, namesDiffer } from "../student.ts";
import type { Directory } from "./directory.ts";

/** How well an upload is tied to a student: by one clue, by a name and a number that agree, or by the platform. */
export const EVIDENCE = { clue: 1, agreeing: 2, platform: 3 } as const;

export interface Match {
  person: Person;
  evidence: number;
  concern?: Concern;
  disputed?: boolean;
}

/** All that one student uploaded in one batch. */
export interface Handin {
  owner: Owner;
  entries: Entry[];
}

/** Finds the uploader by the platform's key, else by name, else by the number on the sheet. */
export function match(handin: Handin, directory: Directory): Match {
  return byKey(handin.owner, directory) ?? byName(handin, directory) ?? byNumber(handin, directory);
}

/** Someone known only as the platform's user. */
export function stranger(
  { platform, id, name }: Owner,
  directory: Directory,
  concern: Concern | undefined,
  disputed: boolean,
): Match {
  const person = directory.outsider(`${platform}-${id}`, {
    name: name ?? (platform === "repository" ? id : undefined),
  });
  return { person, evidence: EVIDENCE.platform, concern, disputed };
}

export function onlyNumber(entries: readonly Entry[]): string | undefined {
  const numbers = typedNumbers(entries);
  return numbers.length === 1 ? numbers[0] : undefined;
}

export function signature(entries: readonly Entry[]): string {
  return entries.find(({ sheet }) => sheet?.name)?.sheet?.name ?? "";
}

/** How far the name on the sheets bears out that they are this person's. */
export function signedEvidence(name: string | undefined, entries: readonly Entry[]): number {
  const [key = ""] = nameKeys(name ?? "");
  return nameKeys(signature(entries)).includes(key) ? EVIDENCE.agreeing : EVIDENCE.clue;
}

function byKey(owner: Owner, directory: Directory): Match | undefined {
  const person = directory.byPlatform(owner);
  if (!person) return undefined;
  if (!namesDiffer(person.name ?? "", owner.name ?? "")) return { person, evidence: EVIDENCE.platform };
  // Students also name zips themselves, and a slip in the number may be a classmate's.
  const disputed = owner.platform === "chaoxing" && directory.byName(owner.name).length > 0;
  const concern = attentionText.otherName(owner.name ?? "", person.name ?? "");
  return { person, evidence: EVIDENCE.platform, concern, disputed };
}

function byName({ owner, entries }: Handin, directory: Directory): Match | undefined {
  const named = directory.byName(owner.name).filter((person) => !hasOtherKey(person, owner));
  const [first] = named;
  if (!first) return undefined;
  const ids = named.map(({ id }) => id);
  const concern = named.length > 1 ? attentionText.namesakes(owner.name ?? "", ids) : undefined;
  const typed = directory.byNumber(onlyNumber(entries) ?? "");
  if (typed && named.includes(typed)) return { person: typed, evidence: EVIDENCE.agreeing, concern };
  return concern
    ? stranger(owner, directory, concern, typed !== undefined)
    : { person: first, evidence: EVIDENCE.clue };
}

function byNumber({ owner, entries }: Handin, directory: Directory): Match {
  const concern = directory.hasRoster ? attentionText.notOnRoster : undefined;
  if (owner.number) {
    const number = cleanNumber(owner.number);
    return { person: directory.outsider(number, { number, name: owner.name }), evidence: EVIDENCE.platform, concern };
  }
  const numbers = typedNumbers(entries);
  const [typed] = numbers;
  if (!typed) return stranger(owner, directory, concern, false);
  if (numbers.length > 1) return stranger(owner, directory, attentionText.severalNumbers(numbers), true);
  const listed = directory.byNumber(typed);
  if ((listed && hasOtherKey(listed, owner)) || namesDiffer(listed?.name ?? signature(entries), owner.name ?? "")) {
    return stranger(owner, directory, attentionText.contested(typed), true);
  }
  const evidence = signedEvidence(owner.name, entries);
  if (!listed) return { person: directory.outsider(typed, { number: typed }), evidence, concern };
  return { person: listed, evidence, concern: owner.name ? attentionText.unconfirmed(owner.name) : undefined };
}

/** For someone whom the owner's key did not find: the roster knows them by a key of that kind, so they are another. */
function hasOtherKey({ number, enrolled }: Person, owner: Owner): boolean {
  if (owner.platform === "canvas") return Boolean(enrolled?.canvas);
  return Boolean(owner.platform === "repository" ? enrolled?.github : owner.number && number);
}
