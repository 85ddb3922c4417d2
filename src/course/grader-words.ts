/** Stands for a drawn word. `$Name` is the word of `$name` with a capital letter. */
export const PLACEHOLDER = /\$([A-Za-z][a-z]*)/g;

/** What a prediction can ask about, besides a queue or a consumer. */
export const OUTCOMES = [
  "returned",
  "confirmed",
  "nacked",
  "routed",
  "lost",
  "refused",
  "codes",
  "redelivered",
  "reasons",
  "ready",
  "unacked",
  "consumers",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Part of the sheet format: a change to a list changes the questions of every grader that draws from it. */
export const WORD_LISTS: Record<string, string[]> = {
  services: words(`account billing booking catalog checkout coupon delivery forum gateway hotel invoice ledger library
    loyalty market media parcel profile rental review search shipping ticket travel video voucher wallet weather`),
  parts: words(`address archive audit backup badge basket cache camera comment contact draft export folder image import
    index label license photo price quota rating receipt report schema session stream survey token upload`),
  events: words(`accepted added approved blocked cancelled changed closed created deleted denied edited finished frozen
    granted locked merged moved opened paused posted renewed resumed saved shipped signed started synced updated`),
  levels: words("alert critical debug failure fatal minor major notice panic severe trace urgent verbose warning"),
  places: words(`beijing changsha chengdu dalian fuzhou guilin haikou hangzhou harbin hefei jinan kunming lanzhou lhasa
    nanjing ningbo qingdao shanghai shenzhen suzhou tianjin wuhan xiamen zhuhai`),
  things: words(`apple banana cherry coconut ginger grape guava lemon lychee mango melon olive onion papaya peach pepper
    plum pomelo potato pumpkin radish tomato walnut yam`),
  people: words("alice bruno carol david elena felix grace henry irene jason karen lucas maria nora oscar peter"),
};

function words(text: string): string[] {
  return text.split(/\s+/);
}
