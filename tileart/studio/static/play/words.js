// Wording that both kinds of game share.
import { sentence } from "../lib/words.js";

const NO_BREAK_SPACE = "\u00a0";

/** Words a number of things, as in "1 step" or "2 steps". */
export function countOf(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Keeps a line from breaking anywhere in this text. */
export function keepWhole(text) {
  return text.replaceAll(" ", NO_BREAK_SPACE);
}

/** Keeps a line from breaking inside a size such as 8 × 8. */
export function keepSizesWhole(title) {
  return title.replaceAll(" × ", keepWhole(" × "));
}

/** Words the hints that were taken, as in "with no hints". */
export function describeHints(count) {
  return count ? `with ${countOf(count, "hint")}` : "with no hints";
}

/** Words an error as its cause, and then its remedy if it has one. */
export function describeError(error) {
  const cause = sentence(error.cause ?? error.message);
  return error.remedy ? `${cause} ${error.remedy}` : cause;
}
