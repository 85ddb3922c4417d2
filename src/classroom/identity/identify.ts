import type { Entry } from "../intake/entry.ts";
import type { Person } from "../record.ts";
import type { Roster } from "../roster/roster.ts";
import { addTo, byText } from "../student.ts";
import type { Claim } from "./claim.ts";
import { Directory } from "./directory.ts";
import { claimLoose } from "./loose.ts";
import { claimUploads } from "./uploads.ts";

/** Everyone with what they handed in: the roster in its own order, then the others. */
export function identify(entries: readonly Entry[], roster: Roster | undefined): Map<Person, Claim[]> {
  const directory = new Directory(roster);
  const claims = new Map<Person, Claim[]>();
  const uploaded = claimUploads(entries, directory);
  const loose = claimLoose(
    entries.filter(({ upload }) => !upload),
    directory,
  );
  for (const claim of uploaded.concat(loose)) addTo(claims, claim.person, claim);
  const others = [...claims.keys()]
    .filter(({ enrolled }) => !enrolled)
    .sort((a, b) => Number(!a.number) - Number(!b.number) || byText(a.id, b.id));
  return new Map([...directory.enrolled, ...others].map((person) => [person, claims.get(person) ?? []]));
}
