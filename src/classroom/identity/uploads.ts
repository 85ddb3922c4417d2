import { attentionText, type Concern } from "../../messages/attention.ts";
import { type Entry, typedNumbers } from "../intake/entry.ts";
import type { Owner } from "../intake/layouts.ts";
import type { Person } from "../record.ts";
import { addTo, cleanNumber, nameKeys, namesDiffer, numberKey } from "../student.ts";
import type { Claim } from "./claim.ts";
import type { Directory } from "./directory.ts";

/** How well an upload is tied to a student: by one clue, by a name and a number that agree, or by the platform. */
const EVIDENCE = { clue: 1, agreeing: 2, platform: 3 } as const;

interface Match {
  person: Person;
  evidence: number;
  concern?: Concern;
  disputed?: boolean;
}

/** All that one student uploaded in one batch. */
interface Handin extends Match {
  owner: Owner;
  entries: Entry[];
  /** The number on the sheets, if they agree on one. */
  typed: string | undefined;
}

export function claimUploads(entries: readonly Entry[], directory: Directory): Claim[] {
  const uploads = new Map<string, { owner: Owner; entries: Entry[] }>();
  for (const entry of entries) {
    for (const owner of entry.upload?.owners ?? []) {
      const key = `${entry.batch}\0${owner.id}`;
      const upload = uploads.get(key) ?? { owner, entries: [] };
      upload.entries.push(entry);
      uploads.set(key, upload);
    }
  }
  const handins = [...uploads.values()].map(({ owner, entries }): Handin => {
    const numbers = typedNumbers(entries);
    const typed = numbers.length === 1 ? numbers[0] : undefined;
    return { owner, entries, typed, ...match(owner, entries, numbers, directory) };
  });
  for (const loser of outweighed(
    handins,
    ({ person }) => person.id,
    ({ evidence }) => evidence,
  )) {
    const concern = attentionText.contested(loser.person.id);
    Object.assign(loser, { person: unknown(loser.owner, directory), concern, disputed: true });
  }
  adoptNumbers(handins, directory);
  return handins.flatMap((handin) => handin.entries.map((entry) => claimOf(handin, entry, directory)));
}

function match(owner: Owner, entries: Entry[], numbers: string[], directory: Directory): Match {
  const listed = directory.byPlatform(owner);
  if (listed) {
    if (!namesDiffer(listed.name ?? "", owner.name ?? "")) return { person: listed, evidence: EVIDENCE.platform };
    // Students also name zips themselves, and a slip in the number may be a classmate's.
    const disputed = owner.platform === "chaoxing" && directory.byName(owner.name).length > 0;
    const concern = attentionText.otherName(owner.name ?? "", listed.name ?? "");
    return { person: listed, evidence: EVIDENCE.platform, concern, disputed };
  }
  const concern = directory.hasRoster ? attentionText.notOnRoster : undefined;
  const named = directory
    .byName(owner.name)
    .filter(({ number, enrolled }) => !(owner.number && number) && !(owner.platform === "canvas" && enrolled?.canvas));
  if (owner.number && named.length === 0) {
    const number = cleanNumber(owner.number);
    return { person: directory.outsider(number, { number, name: owner.name }), evidence: EVIDENCE.platform, concern };
  }
  const [typed] = numbers;
  const byTyped = typed && numbers.length === 1 ? directory.byNumber(typed) : undefined;
  const nobody = (why: Concern | undefined, disputed: boolean): Match => ({
    person: unknown(owner, directory),
    evidence: EVIDENCE.platform,
    concern: why,
    disputed,
  });
  const namesakes =
    named.length > 1
      ? attentionText.namesakes(
          owner.name ?? "",
          named.map(({ id }) => id),
        )
      : undefined;
  if (byTyped && named.includes(byTyped)) return { person: byTyped, evidence: EVIDENCE.agreeing, concern: namesakes };
  if (namesakes) return nobody(namesakes, byTyped !== undefined);
  if (named[0]) return { person: named[0], evidence: EVIDENCE.clue };
  if (numbers.length > 1) return nobody(attentionText.severalNumbers(numbers), true);
  if (!typed) return nobody(concern, false);
  const evidence = isSignedBy(owner.name, entries) ? EVIDENCE.agreeing : EVIDENCE.clue;
  if (!byTyped) {
    const name = entries.find(({ sheet }) => sheet?.name)?.sheet?.name;
    return { person: directory.outsider(typed, { number: typed, name: owner.name ?? name }), evidence, concern };
  }
  const isListedByPlatform =
    (owner.platform === "canvas" && byTyped.enrolled?.canvas) ||
    (owner.platform === "repository" && byTyped.enrolled?.github);
  if (isListedByPlatform || namesDiffer(byTyped.name ?? "", owner.name ?? "")) {
    return nobody(attentionText.contested(byTyped.id), true);
  }
  return { person: byTyped, evidence, concern: owner.name ? attentionText.unconfirmed(owner.name) : undefined };
}

function unknown({ platform, id, name }: Owner, directory: Directory): Person {
  return directory.outsider(`${platform}-${id}`, { name: name ?? (platform === "repository" ? id : undefined) });
}

function isSignedBy(name: string | undefined, entries: readonly Entry[]): boolean {
  const [key] = nameKeys(name ?? "");
  return key !== undefined && entries.some(({ sheet }) => nameKeys(sheet?.name ?? "").includes(key));
}

/** Where different uploaders lay claim to one thing, those whose claim is not the best. A tie leaves no winner. */
function outweighed(
  handins: Handin[],
  claimOf: (handin: Handin) => string,
  weigh: (handin: Handin) => number,
): Handin[] {
  const rivals = new Map<string, Handin[]>();
  for (const handin of handins) addTo(rivals, claimOf(handin), handin);
  return handins.filter(
    (handin) =>
      weigh(handin) < EVIDENCE.platform &&
      rivals.get(claimOf(handin))?.some((other) => weigh(other) >= weigh(handin) && areTwoPeople(handin, other)),
  );
}

function areTwoPeople(one: Handin, other: Handin): boolean {
  if (one.owner.id === other.owner.id) return false;
  if (one.person !== other.person && one.person.enrolled && other.person.enrolled) return true;
  if (namesDiffer(one.owner.name ?? "", other.owner.name ?? "")) return true;
  if (one.owner.platform === "canvas" && other.owner.platform === "canvas") return true;
  const sharesLab = one.entries.some((a) => other.entries.some((b) => a.sheet?.lab === b.sheet?.lab));
  return sharesLab && one.entries[0]?.batch === other.entries[0]?.batch;
}

/** Moodle's worksheet holds no numbers, so the sheets supply them, unless two students give the same. */
function adoptNumbers(handins: Handin[], directory: Directory): void {
  const numberless = handins.filter(({ person, typed }) => person.enrolled && !person.number && typed);
  const weigh = ({ person, typed = "", entries }: Handin): number => {
    if (person.enrolled?.email?.split("@")[0]?.includes(typed.toLowerCase())) return EVIDENCE.platform;
    return isSignedBy(person.name, entries) ? EVIDENCE.agreeing : EVIDENCE.clue;
  };
  const losers = new Set(outweighed(numberless, ({ typed = "" }) => numberKey(typed), weigh));
  for (const handin of numberless) {
    const { person, typed = "" } = handin;
    if (losers.has(handin) || (directory.byNumber(typed) ?? person) !== person) {
      Object.assign(handin, { concern: attentionText.contested(typed), disputed: true });
    } else if (!person.number) {
      directory.adopt(person, typed);
    }
  }
}

function claimOf(
  { person, concern, disputed = false, typed: agreed }: Handin,
  entry: Entry,
  directory: Directory,
): Claim {
  const typed = entry.sheet?.student;
  const claim = { entry, person, drawnFor: typed ?? person.number, concerns: concern ? [concern] : [], disputed };
  if (!typed || disputed) return claim;
  if (!person.number) {
    return agreed ? claim : { ...claim, concerns: [attentionText.severalNumbers([typed, "…"])], disputed: true };
  }
  const isOwn = (directory.byNumber(typed) ?? person) === person && numberKey(typed) === numberKey(person.number);
  const isGroups =
    (entry.upload?.owners.length ?? 0) > 1 && entry.upload?.owners.some(({ number }) => number === typed);
  if (isOwn || isGroups) return claim;
  return {
    ...claim,
    drawnFor: person.number,
    concerns: [...claim.concerns, attentionText.mismatch(typed, person.number)],
  };
}
