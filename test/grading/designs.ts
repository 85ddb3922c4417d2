import fc from "fast-check";
import { pattern, topology } from "../support/topologies.ts";
import { graderOf } from "./support.ts";

const patterns = fc.array(pattern, { maxLength: 2 });

/** A requirement for `q1`, exact or with free keys, and any topology as the answer to it. */
export const designCase = fc.record({
  design: topology,
  must: patterns,
  never: fc.option(patterns, { nil: undefined }),
});

export function graderFor({ must, never }) {
  const sets = never ? { must, never: { all: [never, { not: must }] } } : { exactly: must };
  return graderOf({
    kind: "design",
    given: [{ queue: { name: "q1" } }],
    require: [{ from: "x1", queue: "q1", ...sets }],
    solution: [],
  });
}

/** Written without the trie, so that it can check it. */
export function matches(pattern, key) {
  const step = ([head, ...rest], words) => {
    if (head === undefined) return words.length === 0;
    if (head === "#") return step(rest, words) || (words.length > 0 && step([head, ...rest], words.slice(1)));
    return words.length > 0 && (head === "*" || head === words[0]) && step(rest, words.slice(1));
  };
  return step(pattern === "" ? [] : pattern.split("."), key === "" ? [] : key.split("."));
}

/** True or false where the requirement speaks of a key, and undefined where it leaves it free. */
export function wanted({ must, never }, key) {
  if (must.some((each) => matches(each, key))) return true;
  return !never || never.some((each) => matches(each, key)) ? false : undefined;
}
