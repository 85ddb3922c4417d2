import anyWidth from "fast-string-width";

const ASCII_AND_CHINESE = /^[ -~“”\u3000-\u3029\u4e00-\u9fff\uff01-\uff60]*$/;

/** Columns in a terminal. The library takes longer to warm up than a lab to run, so it gets only the unusual. */
export function width(text: string): number {
  return ASCII_AND_CHINESE.test(text) ? text.length + text.replace(/[ -~“”]+/g, "").length : anyWidth(text);
}
