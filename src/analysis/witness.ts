import { MAX_NAME_BYTES } from "../engine/topology.ts";
import { type Assumptions, assume, brokenChoice, fewestHeaders, stillOpen } from "./assumptions.ts";
import { type Budget, OutOfSteps } from "./budget.ts";
import { type MessageSet, mentionedIn, type Sample } from "./message-set.ts";
import { FREE_WORD, shortestKey } from "./shortest-key.ts";

const PLAUSIBLE_WORDS: readonly string[] = ["pay", "retry", "user", "stock", "mail", "web", "api", "db"];

/** More than the number of headers can ever add, so that fewer words always win. */
const WORD_COST = 2 ** 20;

interface Candidate {
  branch: Assumptions;
  words: string[];
  sample: Sample;
}

/**
 * A message in the set, with the fewest words and then the fewest headers, or undefined if there is none.
 * It takes the smallest message that the assumptions allow, and settles a choice only when that message breaks it.
 */
export function findMessage(
  set: MessageSet,
  budget: Budget,
  fillerWords: readonly string[] = PLAUSIBLE_WORDS,
): Sample | undefined {
  const mentioned = mentionedIn(set);
  const fillers = unmentioned([...fillerWords, ...PLAUSIBLE_WORDS], mentioned);
  const byCost = new Map<number, Candidate[]>();

  const consider = (branch: Assumptions | undefined): void => {
    const headers = branch && fewestHeaders(branch, fillers[0] as string);
    if (!branch || !headers) return;
    const required = branch.required.filter((test) => test.kind === "key");
    const banned = branch.bans.filter(({ keyTests }) => keyTests.length > 0).map(({ keys }) => keys);
    const words = shortestKey(required, banned, budget);
    if (!words) return;
    const cost = words.length * WORD_COST + Object.keys(headers).length;
    const candidate = { branch, words, sample: { key: spell(words, fillers), headers } };
    if (!byCost.get(cost)?.push(candidate)) byCost.set(cost, [candidate]);
  };

  consider(assume({ required: [], bans: [], choices: [] }, set, budget));
  while (byCost.size > 0) {
    const cost = Math.min(...byCost.keys());
    const cheapest = byCost.get(cost) as Candidate[];
    const { branch, words, sample } = cheapest.pop() as Candidate;
    if (cheapest.length === 0) byCost.delete(cost);

    const options = brokenChoice(branch, sample, budget);
    if (!options) return { ...sample, key: sendable(words, fillers, mentioned) };
    const rest = { ...branch, choices: branch.choices.filter((choice) => choice !== options) };
    for (const option of stillOpen(options, branch, budget).toReversed()) consider(assume(rest, option, budget));
  }
  return undefined;
}

function unmentioned(words: string[], mentioned: (word: string) => boolean): string[] {
  const free = [...new Set(words)].filter((word) => !mentioned(word));
  for (let n = 1; free.length === 0; n++) if (!mentioned(`word${n}`)) free.push(`word${n}`);
  return free;
}

function spell(words: string[], fillers: string[]): string {
  let used = 0;
  return words.map((word) => (word === FREE_WORD ? fillers[used++ % fillers.length] : word)).join(".");
}

/** A very long key gets shorter fillers. One that still cannot be sent proves nothing either way. */
function sendable(words: string[], fillers: string[], mentioned: (word: string) => boolean): string {
  const usual = spell(words, fillers);
  if (Buffer.byteLength(usual) <= MAX_NAME_BYTES) return usual;
  const spellings = [unmentioned([..."xyzw"], mentioned), unmentioned([""], mentioned)];
  const key = spellings.map((each) => spell(words, each)).find((each) => Buffer.byteLength(each) <= MAX_NAME_BYTES);
  if (key === undefined) throw new OutOfSteps();
  return key;
}
