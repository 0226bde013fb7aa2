// The controls that are typed in. panel.js says what a control and its binding are.
//
// Every keystroke changes the setting, so the YAML and the picture follow, and the browser keeps it with the draft.
// Whatever is typed is written as it is. A slip such as `12e` is then an error to see and mend, as it is in the YAML.
import { h } from "../../lib/dom.js";
import { asNumber, asText, roundTo } from "../values.js";
import { watchOffers } from "./offers.js";
import { typesOf, usualOf } from "./schema.js";

/** A comma between two digits is a decimal one. */
const LIST_COMMA = /,(?!\d)|(?<!\d),/;
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/** Makes an `input` or a `textarea` that keeps what is being typed in it, whatever it is told to show meanwhile. */
export function makeTextBox(tag, attributes, commit) {
  const element = h(tag, { spellcheck: "false", autocomplete: "off", autocapitalize: "off", ...attributes });
  element.addEventListener("input", () => {
    element.classList.add("typing");
    commit(element.value);
  });
  element.addEventListener("blur", () => element.classList.remove("typing"));

  function show(text) {
    if (!element.classList.contains("typing")) element.value = text;
  }

  return { element, show };
}

/** Tells whether the user has just emptied a box within an element, and may be about to type something else there. */
export function holdsEmptiedBox(element) {
  return element.querySelector(".typing")?.value.trim() === "";
}

/** Reads `a, b` or `[a, b]` as a list. Text with one item is left as text. */
function parseList(text) {
  const inner = text.match(/^\[(.*)]$/)?.[1] ?? text;
  const items = inner.split(LIST_COMMA).map((item) => item.trim());
  const filledItems = items.filter(Boolean);
  return filledItems.length > 1 ? filledItems : (filledItems[0] ?? null);
}

/** Writes a value for a box of one line. A list needs no brackets there. */
function asLine(value, schema) {
  return Array.isArray(value) ? value.map(asText).join(schema.between ?? ", ") : asText(value);
}

const isNumeric = (schema) => typesOf(schema).every((type) => type === "integer" || type === "number");

function placeholderFor(binding) {
  const { schema } = binding;
  const usual = usualOf(binding);
  if (schema.format === "length") {
    const lengths = [...new Set([usual ?? []].flat())];
    return lengths.length ? `${asLine(lengths, schema)} mm` : "Such as 10mm";
  }
  if (usual != null) return asLine(usual, schema);
  if (schema.placeholder) return schema.placeholder;
  if (isNumeric(schema)) return "Automatic";
  return typesOf(schema)[0] === "array" ? "With commas between" : "";
}

/** Has the up and down arrows step a number by 1, within its limits. */
function stepByArrows(input, binding) {
  const { minimum = -Infinity, maximum = Infinity } = binding.schema;
  input.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const number = asNumber(input.value || usualOf(binding), 0) + step;
    input.value = roundTo(Math.min(Math.max(number, minimum), maximum), 6);
    input.dispatchEvent(new Event("input"));
  });
}

/** Makes a box for one line: words, a number or, where the schema allows, a list with commas. */
export function textControl(binding, extraAttributes = {}) {
  const { id, schema, set } = binding;
  const takesList = typesOf(schema).includes("array");
  const suggestions = (schema.examples ?? []).map((value) => h("option", { value }));
  const datalist = suggestions.length > 0 && h("datalist", { id: `${id}-list` }, suggestions);
  // A number's box is no `type=number`, which would give a slip in it as no text at all.
  const hasNoSign = isNumeric(schema) && schema.minimum >= 0;
  const attributes = { id, list: datalist && datalist.id, inputmode: hasNoSign && "decimal", ...extraAttributes };
  const commit = (text) => set(takesList ? parseList(text.trim()) : text.trim() || null);
  const box = makeTextBox("input", attributes, commit);
  if (isNumeric(schema)) stepByArrows(box.element, binding);
  const offers = watchOffers(binding, box.element, () => suggestions.map((option) => [option, option.value]));

  function show(value) {
    box.show(asLine(value, schema));
    box.element.placeholder = extraAttributes.placeholder ?? placeholderFor(binding);
    offers.refresh();
  }

  return { element: [box.element, datalist].filter(Boolean), show };
}

/** Makes a box for words on several lines. Where the setting takes a list of paragraphs, a blank line parts them. */
export function wordsControl({ id, schema, set }) {
  function commit(text) {
    const paragraphs = text.trim().split(/\n\s*\n/);
    const isList = paragraphs.length > 1 && typesOf(schema).includes("array");
    set(isList ? paragraphs : text.trim() || null);
  }
  const box = makeTextBox("textarea", { id, rows: 1 }, commit);
  const show = (value) => box.show([value].flat().map(asText).join("\n\n").trimEnd());
  return { element: box.element, show };
}

/** Makes a box for cells that are drawn in `#` and `.`. */
export function drawingControl({ id, set }) {
  // A drawing ends in a new line, as a block of YAML does.
  const commit = (text) => set(text.trim() ? `${text.trim()}\n` : null);
  const box = makeTextBox("textarea", { id, rows: 6, class: "drawn", placeholder: ".##.\n####\n.##." }, commit);
  const show = (value) => box.show([value].flat().map(asText).join("\n").trimEnd());
  return { element: box.element, show };
}

/** Splits a row at its commas and spaces. A comma between digits is a decimal one if something else parts them. */
function splitRow(line) {
  const separator = /[;\s]\d/.test(line) ? /[;\s]+|,(?!\d)/ : /[,;\s]+/;
  const spacedLine = line.replace(/\.{3}|…/g, " ... ");
  return spacedLine.split(separator).filter(Boolean);
}

/** Makes a box for a list of lists, such as sequences or cells, with a line for each. */
export function rowsControl({ id, set }) {
  function commit(text) {
    const rows = text.split("\n").map(splitRow);
    const filledRows = rows.filter((row) => row.length > 0);
    set(filledRows.length ? filledRows : null);
  }
  const box = makeTextBox("textarea", { id, rows: 1, placeholder: "One to a line, as 2, 4" }, commit);

  function show(value) {
    const rows = Array.isArray(value) && value.some(Array.isArray) ? value : [value];
    box.show(rows.map((row) => asLine(row, {})).join("\n"));
  }

  return { element: box.element, show };
}
