// Settings as the config writes them: mappings, lists and text, with keys in any spelling. Null is "left out".

export const squash = (name) =>
  String(name).toLowerCase().replace(/[\s_-]/g, "").replace("color", "colour").replace("center", "centre");
export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
export const titled = (key) => (/^(dpi|cmyk|isbn)$/.test(key) ? key.toUpperCase() : key[0].toUpperCase() + key.slice(1).replaceAll("_", " "));
export const truth = (value) => ({ true: "true", yes: "true", on: "true", false: "false", no: "false", off: "false" })[squash(value)];
export const isDrawing = (value) => Array.isArray(value) || /\S\s*\n\s*\S/.test(value) || /^[#./\s]*#[#./\s]*$/.test(value);

const spelling = (mapping, key) => Object.keys(mapping).find((own) => squash(own) === squash(key)) ?? key;
export const inside = (mapping, key) => (isMapping(mapping) ? mapping[spelling(mapping, key)] : null) ?? null;

/** The mapping with these keys changed, and without those that become null. */
export function withKeys(mapping, changes) {
  const changed = { ...mapping };
  for (const [key, value] of Object.entries(changes)) {
    if (value == null) delete changed[spelling(changed, key)];
    else changed[spelling(changed, key)] = value;
  }
  return changed;
}

/** A change is a new value, or a function from the old value to the new. */
export const applied = (change, old) => (typeof change === "function" ? change(old) : change);

export function asNumber(value, fallback) {
  const number = parseFloat(String(value).replace(",", "."));
  return Number.isNaN(number) ? fallback : number / (String(value).includes("%") ? 100 : 1);
}

export const rounded = (number, places) => Number(number.toFixed(places));

function asFlow(value) {
  if (Array.isArray(value)) return `[${value.map(asFlow).join(", ")}]`;
  if (isMapping(value)) return `{${Object.entries(value).map((pair) => pair.map(asFlow).join(": ")).join(", ")}}`;
  return /^[\w.][\w./%-]*$/.test(value) ? String(value) : JSON.stringify(value);
}

export const asText = (value) => (value == null ? "" : typeof value === "object" ? asFlow(value) : String(value));
