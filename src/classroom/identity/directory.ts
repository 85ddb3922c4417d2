import type { Owner } from "../intake/layouts.ts";
import type { Person } from "../record.ts";
import type { Roster } from "../roster/roster.ts";
import { addTo, ByNumber, nameKeys, namesDiffer, numbersIn } from "../student.ts";

/** Everyone in a run: the roster, and whoever else hands something in. */
export class Directory {
  readonly enrolled: Person[] = [];
  readonly hasRoster: boolean;
  private readonly numbers = new ByNumber<Person>();
  private readonly keys = new Map<string, Person>();
  private readonly others = new Map<string, Person>();
  private names: Map<string, Person[]> | undefined;

  constructor(roster: Roster | undefined) {
    this.hasRoster = roster !== undefined;
    for (const enrolled of roster?.students ?? []) {
      const { number, name, email, canvas, moodle, github, places } = enrolled;
      const place = `row-${(places[0]?.sheet ?? 0) + 1}-${(places[0]?.row ?? 0) + 1}`;
      const id = number ?? (canvas ? `canvas-${canvas}` : moodle ? `moodle-${moodle}` : place);
      const person = { id, number, name: name || undefined, enrolled };
      this.enrolled.push(person);
      if (number) this.numbers.add(number, person);
      for (const [kind, key] of Object.entries({ email, canvas, moodle, github })) {
        if (key) this.keys.set(`${kind} ${key}`, person);
      }
    }
  }

  /** Gives someone on a roster without numbers the number on their sheet. */
  adopt(person: Person, number: string): void {
    person.number = number;
    this.numbers.add(number, person);
  }

  byNumber(number: string): Person | undefined {
    return this.numbers.find(number);
  }

  byName(name: string | undefined): Person[] {
    if (!this.names) {
      this.names = new Map();
      for (const person of this.enrolled) for (const key of nameKeys(person.name ?? "")) addTo(this.names, key, person);
    }
    return this.names.get(nameKeys(name ?? "")[0] ?? "") ?? [];
  }

  /** By a key that the platform vouches for. */
  byPlatform({ platform, id, number, name, email }: Owner): Person | undefined {
    if (platform === "repository") {
      // `lab01-jane-doe` may end in the user name `jane-doe` or `doe`; the longer one is meant.
      const parts = id.toLowerCase().split("-");
      const users = parts.map((_part, index) => this.keys.get(`github ${parts.slice(index).join("-")}`));
      return users.find(Boolean) ?? this.inPath(id)[0];
    }
    const listed = this.keys.get(`${platform} ${id}`);
    // Moodle numbers its participants anew for each assignment.
    if (listed && !(platform === "moodle" && namesDiffer(listed.name ?? "", name ?? ""))) return listed;
    return (number ? this.byNumber(number) : undefined) ?? this.keys.get(`email ${email?.toLowerCase()}`);
  }

  /** The students whose numbers stand in the last part of a path that holds any. */
  inPath(path: string): Person[] {
    const named = (part: string): Person[] =>
      numbersIn(part).flatMap((number) => (number.length > 4 ? (this.byNumber(number) ?? []) : []));
    return (
      path
        .split("/")
        .map(named)
        .findLast(({ length }) => length > 0) ?? []
    );
  }

  /** Someone who is not on the roster. */
  outsider(id: string, details: Omit<Person, "id">): Person {
    const person = this.others.get(id.toUpperCase()) ?? { id, ...details };
    person.name ??= details.name;
    this.others.set(id.toUpperCase(), person);
    return person;
  }
}
