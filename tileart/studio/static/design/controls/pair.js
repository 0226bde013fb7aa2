// A place or a size, with a box for each of its parts.
import { asText } from "../values.js";
import { makeTextBox } from "./text.js";

/** An `x`, `×` or `..` that follows a number or its unit, and comes before another number. */
const PAIR_SEPARATOR = /(?<=[\dm"n])\s*(?:[x×]|\.\.)\s*(?=[\d.])/;

/** Splits `1.5 x 0.6 m` or `0.2..1` into its parts. A unit that is written once goes with both. */
function splitPair(value) {
  if (value == null) return [];
  if (Array.isArray(value)) return value.map(asText);
  const [first, ...rest] = asText(value).trim().split(PAIR_SEPARATOR);
  const firstLacksUnit = rest.length === 1 && /\d$/.test(first);
  const unit = firstLacksUnit ? rest[0].replace(/[\d\s.,/]/g, "") : "";
  return [first + unit, ...rest];
}

/**
 * Makes the boxes. With `lone` in the schema, the first may stand for all.
 * Otherwise an empty box has its default or, with none, follows the other, so that half a pair is already a value.
 */
export function pairControl({ id, schema, set }) {
  const defaults = splitPair(schema.default);
  const boxes = schema.parts.map(makePartBox);
  /** The parts that were last set, as text. While they are shown, the boxes that were left empty stay so. */
  let partsSet = null;

  function usualPlaceholder(index) {
    const lastWord = schema.parts[index].split(" ").at(-1).toLowerCase();
    return defaults[index] ?? `${lastWord} ${schema.unit ?? ""}`;
  }

  function makePartBox(name, index) {
    const title = schema.unit ? `${name}, in ${schema.unit} unless you give a unit` : name;
    // The row's own label names the first box.
    const naming = index === 0 ? { id } : { "aria-label": name };
    return makeTextBox("input", { ...naming, title }, commit);
  }

  function standsAlone([first, ...rest]) {
    if (!schema.lone || !first || rest.some(Boolean)) return false;
    // Beside defaults, a number is only the first part, but a name such as "portrait" is the whole value.
    return defaults.length === 0 || !/\d/.test(first);
  }

  function commit() {
    const texts = boxes.map((box) => box.element.value.trim());
    const parts = texts.map((text, index) => text || defaults[index] || texts.find(Boolean));
    partsSet = String(parts);
    if (!texts.some(Boolean)) set(null);
    else set(standsAlone(texts) ? texts[0] : parts);
  }

  function show(value) {
    const parts = splitPair(value);
    const isAsSet = String(parts) === partsSet;
    if (!isAsSet) partsSet = null;
    boxes.forEach((box, index) => {
      if (!isAsSet) box.show(parts[index] ?? "");
      box.element.placeholder = parts[index] ?? usualPlaceholder(index);
    });
  }

  return { element: boxes.map((box) => box.element), show };
}
