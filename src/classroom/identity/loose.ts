import { posix } from "node:path";
import { attentionText, type Concern } from "../../messages/attention.ts";
import { type Entry, typedNumbers } from "../intake/entry.ts";
import type { Person } from "../record.ts";
import { addTo, namesDiffer, numberKey, numbersIn } from "../student.ts";
import type { Claim } from "./claim.ts";
import type { Directory } from "./directory.ts";

/** With no platform to vouch for it, a sheet belongs to the number in it, unless its path or name says otherwise. */
export function claimLoose(entries: readonly Entry[], directory: Directory): Claim[] {
  const named = entries.map(({ file }) => directory.inPath(file));
  const filed = new Map<Person, Entry[]>();
  for (const [index, entry] of entries.entries()) for (const person of named[index] ?? []) addTo(filed, person, entry);
  // A number that many students' sheets lie under is a date, such as 20260105.
  for (const [person, under] of filed) if (under.length > 2 && typedNumbers(under).length > 2) filed.delete(person);
  return entries.map((entry, index) =>
    claimOne(entry, named[index]?.filter((person) => filed.has(person)) ?? [], directory),
  );
}

function claimOne(entry: Entry, named: Person[], directory: Directory): Claim {
  const { student: typed, name } = entry.sheet ?? {};
  const claim = (person: Person, concern?: Concern, disputed = false): Claim => ({
    entry,
    person,
    drawnFor: typed ?? person.number,
    concerns: concern ? [concern] : [],
    disputed,
  });
  const [inPath] = named;
  const notOnRoster = directory.hasRoster ? attentionText.notOnRoster : undefined;
  if (!typed) {
    const person =
      onlyOne(named) ?? onlyOne(directory.byName(name ?? stemOf(entry.file))) ?? unlisted(entry, directory);
    return claim(person, entry.sheet ? attentionText.noNumber : undefined);
  }
  const listed = directory.byNumber(typed) ?? numberless(typed, name, directory);
  if (inPath && !named.some((person) => person === listed)) {
    return claim(inPath, attentionText.otherPath(typed, inPath.id), true);
  }
  if (!listed) {
    const numbers = numbersIn(posix.basename(entry.file)).filter(({ length }) => length === typed.length);
    const other = numbers.some((number) => numberKey(number) === numberKey(typed)) ? undefined : numbers[0];
    const person = directory.outsider(typed, { number: typed, name });
    if (namesDiffer(person.name ?? "", name ?? "")) {
      return claim(directory.outsider(entry.file, { name }), attentionText.contested(typed), true);
    }
    return claim(person, notOnRoster ?? (other ? attentionText.otherPath(typed, other) : undefined));
  }
  if (!name || name === listed.name || !namesDiffer(listed.name ?? "", name)) return claim(listed);
  return claim(listed, attentionText.otherName(name, listed.name ?? ""), directory.byName(name).length > 0);
}

/** Someone on a roster without numbers, by the name on the sheet. */
function numberless(typed: string, name: string | undefined, directory: Directory): Person | undefined {
  const person = directory.hasRoster ? onlyOne(directory.byName(name)) : undefined;
  if (!person || person.number) return undefined;
  directory.adopt(person, typed);
  return person;
}

function unlisted({ file, sheet }: Entry, directory: Directory): Person {
  const number = directory.hasRoster ? undefined : numbersIn(file).findLast((word) => /^[a-z]{0,2}\d{6,}$/i.test(word));
  return directory.outsider(number ?? file, { number, name: sheet?.name });
}

function stemOf(file: string): string {
  return posix.basename(file).replace(/\..*/, "");
}

function onlyOne(people: Person[]): Person | undefined {
  return people.length === 1 ? people[0] : undefined;
}
