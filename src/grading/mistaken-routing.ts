import { judgeBinding } from "../engine/binding-verdict.ts";
import type { Message } from "../engine/message.ts";
import type { Visit } from "../engine/router.ts";
import { rulesFor } from "../engine/rules.ts";
import type { Step } from "../engine/steps.ts";
import { countHashWords, isWildcard, wordsOf } from "../engine/topic.ts";
import { type Belief, declared, rewriting, type StepOf } from "./belief.ts";

/** The forms of a pattern double with each wildcard, so only this many are kept. */
const MAX_FORMS = 16;

/** Rebinds each binding on these types of exchange with the keys that it is believed to stand for. */
function keysMean(types: string[], keys: (key: string, published: string[], type: string) => string[]): Belief {
  const rebind = (step: StepOf<"bind">, steps: readonly Step[]): Step[] => {
    const type = declared(step.source, steps)?.type ?? "";
    const published = steps.flatMap((each) => (each.verb === "publish" ? each.key : []));
    const isRefused = countHashWords(step.key) > rulesFor().maxHashWords;
    return types.includes(type) && !isRefused
      ? keys(step.key, published, type).map((key) => (key === step.key ? step : { ...step, key }))
      : [step];
  };
  return { ...rewriting("bind", rebind), widensPatterns: true };
}

function wildcardMeans(wildcard: string, ...meanings: string[][]): Belief {
  return keysMean(["topic"], (key) => {
    let forms: string[][] = [[]];
    for (const word of wordsOf(key)) {
      const endings = word === wildcard ? meanings : [[word]];
      forms = forms.flatMap((form) => endings.map((ending) => [...form, ...ending])).slice(0, MAX_FORMS);
    }
    return forms.map((form) => form.join("."));
  });
}

/** `order*` takes `order.pay`, and any published key whose word merely starts with `order`. */
function globbed(key: string, published: string[], reach: string): string[] {
  const words = wordsOf(key);
  const isPartial = (word: string): boolean => /^[*#][^*#]+$|^[^*#]+[*#]$/.test(word);
  if (!words.some(isPartial)) return [key];
  const spread = words.map((word) =>
    isPartial(word) ? word.replace(/^[*#]/, `${reach}.`).replace(/[*#]$/, `.${reach}`) : word,
  );
  const stems = words.filter(isPartial).map((word) => word.replace(/[*#]/, ""));
  const cut = (word: string): string => stems.find((stem) => word.startsWith(stem) || word.endsWith(stem)) ?? word;
  const pattern = words.map((word) => (isPartial(word) ? word.replace(/^[*#]/, "#.").replace(/[*#]$/, ".#") : word));
  const taken = published.filter((each) => takes("topic", pattern.join("."), wordsOf(each).map(cut).join(".")));
  return [spread.join("."), ...taken.filter((each) => !wordsOf(each).some(isWildcard))];
}

function takes(type: string, bindingKey: string, key: string): boolean {
  return judgeBinding(type, { key: bindingKey, arguments: {} }, { key, headers: {} }).matches;
}

function typeActsAs(type: string, other: string): Belief {
  return rewriting("exchange", (step) => (step.type === type ? { ...step, type: other } : step));
}

function matchMode(mode: (written: unknown) => string | undefined): Belief {
  return rewriting("bind", (step, steps) => {
    const believed = declared(step.source, steps)?.type === "headers" && mode(step.arguments["x-match"]);
    return believed ? { ...step, arguments: { ...step.arguments, "x-match": believed } } : step;
  });
}

/** Changes the queues that a message goes to, given the true ones and the way that it took. */
function routing(change: (queues: string[], trace: Visit[], message: Message) => string[]): Belief {
  return {
    tamper({ router }) {
      const route = router.route.bind(router);
      router.route = (exchange, envelope) => {
        const trace: Visit[] = [];
        return change(route(exchange, envelope, trace), trace, envelope as Message);
      };
    },
  };
}

const unboundTakesAll = keysMean(["fanout"], (key) => [key || "#"]);

export const ROUTING_BELIEFS = {
  "star-spans-words": [wildcardMeans("*", ["*", "#"]), wildcardMeans("*", ["#"])],
  "star-can-be-empty": [wildcardMeans("*", ["*"], [])],
  "hash-needs-a-word": [wildcardMeans("#", ["*", "#"])],
  "hash-is-one-word": [wildcardMeans("#", ["*"])],
  "partial-wildcard": ["#", "*"].map((reach) =>
    keysMean(["topic"], (key, published) => globbed(key, published, reach)),
  ),
  "case-is-ignored": [
    keysMean(["direct", "topic"], (key, published, type) => [
      key.toLowerCase(),
      ...published.filter((each) => each !== each.toLowerCase() && takes(type, key.toLowerCase(), each.toLowerCase())),
    ]),
  ],
  "direct-has-wildcards": [typeActsAs("direct", "topic")],
  "fanout-filters": [
    typeActsAs("fanout", "direct"),
    { rewrite: (steps) => typeActsAs("fanout", "topic").rewrite?.(unboundTakesAll.rewrite?.(steps) ?? []) ?? [] },
  ],
  "match-defaults-to-any": [matchMode((written) => (written === undefined ? "any" : undefined))],
  "all-needs-one": [matchMode((written) => (written === undefined || written === "all" ? "any" : undefined))],
  "x-headers-count": [
    matchMode((written = "all") => (written === "all" || written === "any" ? `${written}-with-x` : undefined)),
  ],
  "one-queue-only": [routing((queues) => queues.slice(0, 1)), routing((queues) => queues.slice(-1))],
  "copy-per-binding": [
    routing((_queues, trace) =>
      trace.flatMap(({ matched }) => matched.filter(({ to }) => to === "queue").map(({ destination }) => destination)),
    ),
  ],
  "mandatory-beats-alternate": [
    routing((queues, [first], { published }) => (published.mandatory && first?.alternate !== undefined ? [] : queues)),
  ],
  "unbind-empties-queue": [
    rewriting("unbind", (step) => (step.to === "queue" ? [step, { verb: "purge", queue: step.destination }] : step)),
  ],
} satisfies Record<string, Belief[]>;
