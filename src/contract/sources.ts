import { existsSync } from "node:fs";
import { inputText } from "../messages/contract-input.ts";
import { InputError } from "../messages/errors.ts";
import { readVhosts } from "./read.ts";
import { type Vhost, vhostOf } from "./vhost.ts";

/** A file or a broker. */
export interface Source {
  /** Holds no password. */
  label: string;
  vhosts: Vhost[];
  /** A live broker's version, and the vhosts on it that were not read. */
  version?: string;
  unread?: string[];
}

/** Reads the contract and what it is compared with. Of a broker, only the vhosts that the other side names are read. */
export async function readSources(
  first: string,
  second: string | undefined,
  vhost?: string,
): Promise<[Source, Source?]> {
  const read = async (place: string, other?: Source): Promise<Source> => {
    if (!isAddress(place)) return only(vhost, { label: place, vhosts: await readVhosts(place) });
    const { readLive } = await import("./live.ts");
    const named = other?.vhosts.flatMap(({ name }) => name ?? []);
    return only(vhost, await readLive(place, vhost === undefined ? (named?.length ? named : undefined) : [vhost]));
  };
  if (second === undefined) return [await read(first)];
  if (isAddress(first) && !isAddress(second)) {
    const file = await read(second);
    return [await read(first, file), file];
  }
  const contract = await read(first);
  return [contract, await read(second, contract)];
}

/** Also what was meant as an address and lacks its scheme, so that its password is not shown as a file's name. */
function isAddress(place: string): boolean {
  return /^\w\w+:\/\/|:.*@|^[\w.-]+:\d+(\/|$)/.test(place) && !existsSync(place);
}

function only(wanted: string | undefined, source: Source): Source {
  if (wanted === undefined) return source;
  const vhost =
    source.vhosts.find(({ name }) => name === wanted) ?? source.vhosts.find(({ name }) => name === undefined);
  if (vhost) return { ...source, vhosts: [{ ...vhost, name: wanted }], unread: [] };
  throw new InputError(inputText.noSuchVhost(wanted, namesIn(source)), { file: source.label });
}

/** Vhosts pair up by name, and one that a side lacks is empty there. One without a name pairs with the only other. */
export function pairVhosts(expected: Source, actual: Source): [Vhost, Vhost][] {
  const sides = [expected, actual];
  const crowded = sides.find(({ vhosts }) => vhosts.length > 1);
  const unnamed = sides.find(({ vhosts }) => vhosts.some(({ name }) => name === undefined));
  if (unnamed && crowded)
    throw new InputError(inputText.whichVhost(crowded.label, namesIn(crowded)), { file: unnamed.label });
  if (unnamed) return [[expected.vhosts[0], actual.vhosts[0]] as [Vhost, Vhost]];
  const [before, after] = sides.map(({ vhosts }) => new Map(vhosts.map((vhost) => [vhost.name, vhost])));
  const absent = (name: string): Vhost => vhostOf({ name, exchanges: [], queues: [], bindings: [], policies: [] });
  return [...new Set(sides.flatMap(namesIn))].map((name) => [
    before?.get(name) ?? absent(name),
    after?.get(name) ?? absent(name),
  ]);
}

function namesIn({ vhosts }: Source): string[] {
  return vhosts.flatMap(({ name }) => name ?? []);
}
