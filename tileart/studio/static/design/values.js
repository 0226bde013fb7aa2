// Settings as the config writes them: mappings, lists and text. Numbers and booleans are text too.
// Keys may be in any spelling that the config allows, and null means that a setting is left out.

const BOOLEANS = { true: "true", yes: "true", on: "true", false: "false", no: "false", off: "false" };
const ACRONYMS = ["dpi", "cmyk", "isbn"];
const SEVERAL_LINES = /\S\s*\n\s*\S/;
const ONLY_CELL_MARKS = /^[#./\s]*#[#./\s]*$/;
/** More would show the noise in a length that was converted from inches. */
const MOST_DECIMALS = 4;
const NEEDS_NO_QUOTES = /^[\w.][\w./%-]*$/;

/** Reduces a key or a name to one spelling, as the server does: `Tile-Color` becomes `tilecolour`. */
export function normaliseName(name) {
  const letters = String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
  return letters.replace("color", "colour").replace("center", "centre");
}

/** Tells whether two names differ only in their spelling. */
export function isSameName(first, second) {
  return normaliseName(first) === normaliseName(second);
}

/** Tells whether a value is a mapping, and not a list, text or null. */
export function isMapping(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Turns a key into a label: `tile_size` becomes "Tile size". */
export function labelFor(key) {
  if (ACRONYMS.includes(key)) return key.toUpperCase();
  return key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** Reads any spelling of a boolean as the text "true" or "false". Any other value gives undefined. */
export function normaliseBoolean(value) {
  return BOOLEANS[normaliseName(value)];
}

/** Tells whether a value is cells drawn in `#` and `.`, and not the name of a shape or a file. */
export function isDrawnCells(value) {
  return Array.isArray(value) || SEVERAL_LINES.test(value) || ONLY_CELL_MARKS.test(value);
}

function spellingIn(mapping, key) {
  return Object.keys(mapping).find((written) => isSameName(written, key)) ?? key;
}

/** Gives a key's value, however the mapping spells the key. It is null if there is no such key, or no mapping. */
export function lookUp(mapping, key) {
  if (!isMapping(mapping)) return null;
  return mapping[spellingIn(mapping, key)] ?? null;
}

/** Tells whether a mapping gives this key a value. */
export function isGiven(mapping, key) {
  return lookUp(mapping, key) !== null;
}

/** Copies a mapping with these keys changed, and without those that become null. */
export function withKeys(mapping, changes) {
  const result = { ...mapping };
  for (const [key, value] of Object.entries(changes)) {
    if (value == null) delete result[spellingIn(result, key)];
    else result[spellingIn(result, key)] = value;
  }
  return result;
}

/** Copies a mapping without these keys. */
export function withoutKeys(mapping, keys) {
  return withKeys(mapping, Object.fromEntries(keys.map((key) => [key, null])));
}

/** Gives the value after a change, which is either the new value or a function from the old value to the new. */
export function applyChange(change, oldValue) {
  return typeof change === "function" ? change(oldValue) : change;
}

/** Reads text such as `0.5`, `0,5` or `50%` as a number. */
export function asNumber(value, fallback) {
  const text = String(value);
  const number = parseFloat(text.replace(",", "."));
  if (Number.isNaN(number)) return fallback;
  return text.includes("%") ? number / 100 : number;
}

/** Rounds a number to so many decimal places. */
export function roundTo(number, places) {
  return Number(number.toFixed(places));
}

/** Writes a value in YAML's flow style, which fits on one line. */
function asFlow(value) {
  if (Array.isArray(value)) return `[${value.map(asFlow).join(", ")}]`;
  if (isMapping(value)) {
    const entries = Object.entries(value).map(([key, inner]) => `${asFlow(key)}: ${asFlow(inner)}`);
    return `{${entries.join(", ")}}`;
  }
  return NEEDS_NO_QUOTES.test(value) ? String(value) : JSON.stringify(value);
}

/** Writes any value as the text to show in a box. */
export function asText(value) {
  if (value == null) return "";
  if (typeof value === "number") return String(roundTo(value, MOST_DECIMALS));
  return typeof value === "object" ? asFlow(value) : String(value);
}

/** Gives the last part of a path. */
export function fileName(path) {
  return path.split(/[\\/]/).pop();
}

/** Gives the number of the layer that the setting at this path is in. A design with no layers counts as layer 0. */
export function layerOf(path) {
  return path[0] === "layers" ? path[1] : 0;
}
