/** Undoes slips of the keyboard, and a spreadsheet's `20260001.0` or `20,260,001`. */
export function cleanNumber(number: string): string {
  const plain = number.normalize("NFKC").trim();
  const [, digits] = /^(\d+|\d{1,3}(?:[,. ']\d{3})+)(?:[.,]00?)?$/.exec(plain) ?? [];
  return digits?.replace(/\D/g, "") ?? plain;
}

/** Equal for numbers that differ only in case, or in the leading zeros that a spreadsheet drops. */
export function numberKey(number: string): string {
  return number.toUpperCase().replace(/^0+(?=.)/, "");
}

/** A name's letters, in the orders that platforms write it: `Jane Doe`, `Doe, Jane` and `doejane` share a key. */
export function nameKeys(name: string): string[] {
  const words =
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .match(/\p{L}+/gu) ?? [];
  return [...new Set(words.map((_word, index) => [...words.slice(index), ...words.slice(0, index)].join("")))];
}

/** Whether two names can be seen to differ. 张三 and Zhang San cannot. */
export function namesDiffer(one: string, other: string): boolean {
  const [keys, otherKeys] = [nameKeys(one), nameKeys(other)];
  if (keys.length === 0 || otherKeys.length === 0) return false;
  if (/\p{Script=Han}/u.test(one) !== /\p{Script=Han}/u.test(other)) return false;
  return !keys.some((key) => otherKeys.some((each) => each.includes(key) || key.includes(each)));
}

/** Runs of letters and digits in a file's name that could be a student number. */
export function numbersIn(name: string): string[] {
  return name.match(/[a-z\d]+/gi)?.filter((word) => /\d{3}/.test(word)) ?? [];
}

/** Names files `20260001-张三`: legal on every system, and distinct even where case is ignored. */
export function fileNamer(): (number: string, name: string | undefined) => string {
  const taken = new Map<string, number>();
  const legal = (text: string): string => [...text.replace(/[^\p{L}\p{N}·@_-]+/gu, "_")].slice(0, 28).join("");
  return (number, name) => {
    const stem = [number, name]
      .flatMap((part) => (part ? [legal(part)] : []))
      .join("-")
      .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)$|-|$)/i, "_");
    const count = (taken.get(stem.toLowerCase()) ?? 0) + 1;
    taken.set(stem.toLowerCase(), count);
    return count === 1 ? stem : `${stem} (${count})`;
  };
}

/** An order that is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function addTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Finds things by student number: as written, or else without leading zeros if that leaves only one. */
export class ByNumber<T> {
  private readonly exact = new Map<string, T>();
  private readonly loose = new Map<string, T | undefined>();

  add(number: string, value: T): void {
    const key = numberKey(number);
    this.exact.set(number.toUpperCase(), value);
    this.loose.set(key, this.loose.has(key) && this.loose.get(key) !== value ? undefined : value);
  }

  find(number: string): T | undefined {
    return this.exact.get(number.toUpperCase()) ?? this.loose.get(numberKey(number));
  }
}
