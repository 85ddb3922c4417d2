export const LANGS = ["zh", "en"] as const;
export type Lang = (typeof LANGS)[number];

/** Everything keel says exists in both languages; a command picks one at the last moment. */
export type Text = Record<Lang, string>;

/** Builds both languages from parts that are themselves `Text`. */
export function inBoth(say: (lang: Lang) => string): Text {
  return { zh: say("zh"), en: say("en") };
}

/** For what reads the same in both, such as a broker's own words. */
export function verbatim(text: string): Text {
  return { zh: text, en: text };
}

/** A user's key or name inside a sentence, so that an empty one or a stray space can be seen. */
export function quote(text: string): string {
  return /^[^\s`]+$/.test(text) ? `\`${text}\`` : JSON.stringify(text);
}
