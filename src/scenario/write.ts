import { Document, isMap, Scalar, visit } from "yaml";
import { publish, type Step } from "../engine/steps.ts";
import { isTable, type Value, wholeFloat } from "../engine/values.ts";

/** What the reader fills in, so it need not be written. */
const DEFAULTS: Record<string, unknown> = {
  ...publish({}),
  exchange: undefined,
  durable: true,
  internal: false,
  prefetch: 0,
  auto_ack: false,
  multiple: false,
  requeue: true,
  utilisation: false,
};

/** The YAML that `parseScenario` reads as these very steps, one a line. */
export function writeScenario(steps: readonly Step[]): string {
  const written = steps.map((step) => ({ [step.verb]: withoutDefaults(fieldsOf(step)) }));
  const document = new Document({ steps: written }, spellFloat, { aliasDuplicateObjects: false });
  visit(document, {
    Pair: (_key, { value }) => {
      if (isMap(value)) value.flow = true;
    },
    Scalar: (_key, node) => {
      if (typeof node.value === "string" && /[^\p{L}\p{N}._/-]/u.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

/** One step as its line of the file reads. */
export function writeStep(step: Step): string {
  return writeScenario([step])
    .replace(/^steps:\s+- /, "")
    .trimEnd();
}

function fieldsOf(step: Step): object {
  switch (step.verb) {
    case "exchange":
      return {
        name: step.name,
        type: step.type,
        durable: step.durable,
        internal: step.internal,
        arguments: step.arguments,
      };
    case "bind":
    case "unbind":
      return { source: step.source, [step.to]: step.destination, key: step.key, arguments: step.arguments };
    case "delete":
      return { [step.kind]: step.name };
    case "alarm":
      return { [step.raised ? "raise" : "clear"]: step.kind };
    default:
      return { ...step, verb: undefined };
  }
}

function withoutDefaults(fields: object): object {
  const isEmptyTable = (value: unknown): boolean => isTable(value) && Object.keys(value).length === 0;
  const says = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && value !== DEFAULTS[name] && !isEmptyTable(value);
  return Object.fromEntries(Object.entries(fields).filter(says));
}

function spellFloat(_key: unknown, value: Value): unknown {
  const whole = wholeFloat(value);
  return whole === undefined ? value : Object.assign(new Scalar(whole), { minFractionDigits: 1 });
}
