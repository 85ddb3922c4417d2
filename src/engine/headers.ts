import { lookUp, sameValue, type Table, type Value } from "./values.ts";

export const MATCH_MODES: readonly Value[] = ["all", "any", "all-with-x", "any-with-x"];

/** What a headers binding asks of a message. A null value asks only that the header be there. */
export interface HeaderDemands {
  needs: "all" | "any";
  compared: [name: string, value: Value][];
  /** The `x-` arguments that the mode leaves out. */
  skipped: string[];
}

export function headerDemands(bindingArguments: Table): HeaderDemands {
  const mode = String(lookUp(bindingArguments, "x-match") ?? "all");
  const entries = Object.entries(bindingArguments).filter(([name]) => name !== "x-match");
  const counts = (name: string): boolean => mode.endsWith("-with-x") || !name.startsWith("x-");
  return {
    needs: mode.startsWith("any") ? "any" : "all",
    compared: entries.filter(([name]) => counts(name)),
    skipped: entries.map(([name]) => name).filter((name) => !counts(name)),
  };
}

export function checkHeader(headers: Table, name: string, wanted: Value): "met" | "absent" | "different" {
  const found = lookUp(headers, name);
  if (found === undefined) return "absent";
  return wanted === null || sameValue(wanted, found) ? "met" : "different";
}

export function meetsDemands({ needs, compared }: HeaderDemands, headers: Table): boolean {
  const met = ([name, wanted]: [string, Value]): boolean => checkHeader(headers, name, wanted) === "met";
  return needs === "all" ? compared.every(met) : compared.some(met);
}
