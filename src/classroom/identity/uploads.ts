import { attentionText } from "../../messages/attention.ts";
import type { Entry } from "../intake/entry.ts";
import { addTo, namesDiffer, numberKey } from "../student.ts";
import type { Claim } from "./claim.ts";
import type { Directory } from "./directory.ts";
import { EVIDENCE, type Handin, type Match, match, onlyNumber, signature, signedEvidence, stranger } from "./match.ts";

interface Matched extends Handin, Match {
  /** The number on the sheets, if they agree on one. */
  typed: string | undefined;
}

/** Matches each upload on its own, then settles those that point to one student. */
export function claimUploads(entries: readonly Entry[], directory: Directory): Claim[] {
  const uploads = new Map<string, Handin>();
  for (const entry of entries) {
    for (const owner of entry.upload?.owners ?? []) {
      const key = `${entry.batch}\0${owner.id}`;
      const upload = uploads.get(key) ?? { owner, entries: [] };
      upload.entries.push(entry);
      uploads.set(key, upload);
    }
  }
  const handins = [...uploads.values()].map((each) => ({
    ...each,
    typed: onlyNumber(each.entries),
    ...match(each, directory),
  }));
  const losers = outweighed(
    handins,
    ({ person }) => person.id,
    ({ evidence }) => evidence,
  );
  for (const loser of losers) {
    Object.assign(loser, stranger(loser.owner, directory, attentionText.contested(loser.person.id), true));
  }
  for (const { person, owner, entries } of handins) person.name ??= owner.name ?? (signature(entries) || undefined);
  adoptNumbers(handins, directory);
  return handins.flatMap((handin) => handin.entries.map((entry) => claimOf(handin, entry, directory)));
}

/** Where different uploaders lay claim to one thing, those whose claim is not the best. A tie leaves no winner. */
function outweighed(
  handins: Matched[],
  claimOf: (handin: Matched) => string,
  weigh: (handin: Matched) => number,
): Matched[] {
  const rivals = new Map<string, Matched[]>();
  for (const handin of handins) addTo(rivals, claimOf(handin), handin);
  return handins.filter(
    (handin) =>
      weigh(handin) < EVIDENCE.platform &&
      rivals.get(claimOf(handin))?.some((other) => weigh(other) >= weigh(handin) && areTwoPeople(handin, other)),
  );
}

function areTwoPeople(one: Matched, other: Matched): boolean {
  if (one.owner.id === other.owner.id) return false;
  if (one.person !== other.person && one.person.enrolled && other.person.enrolled) return true;
  if (namesDiffer(one.owner.name ?? "", other.owner.name ?? "")) return true;
  if (one.owner.platform === "canvas" && other.owner.platform === "canvas") return true;
  const sharesLab = one.entries.some((a) => other.entries.some((b) => a.sheet?.lab === b.sheet?.lab));
  return sharesLab && one.entries[0]?.batch === other.entries[0]?.batch;
}

/** Moodle's worksheet holds no numbers, so the sheets supply them, unless two students give the same. */
function adoptNumbers(handins: Matched[], directory: Directory): void {
  const numberless = handins.filter(({ person, typed }) => person.enrolled && !person.number && typed);
  const weigh = ({ person, typed = "", entries }: Matched): number => {
    if (person.enrolled?.email?.split("@")[0]?.includes(typed.toLowerCase())) return EVIDENCE.platform;
    return signedEvidence(person.name, entries);
  };
  const losers = new Set(outweighed(numberless, ({ typed = "" }) => numberKey(typed), weigh));
  for (const handin of numberless) {
    const { person, typed = "" } = handin;
    const signed = signature(handin.entries);
    const isClassmates = namesDiffer(signed, person.name ?? "") && directory.byName(signed).length > 0;
    if (losers.has(handin) || isClassmates || (directory.byNumber(typed) ?? person) !== person) {
      Object.assign(handin, { concern: attentionText.contested(typed), disputed: true });
    } else if (!person.number) {
      directory.adopt(person, typed);
    }
  }
}

function claimOf(
  { person, concern, disputed = false, typed: agreed }: Matched,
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
