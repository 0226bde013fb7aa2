// The controls for words, numbers and colours, and the inputs that other controls are built from.
// panel.js says what a control and its binding are.
import { h } from "../../lib/dom.js";
import { asNumber, asText, isSameName, labelFor, normaliseBoolean, normaliseName } from "../values.js";

const PLACEHOLDERS_BY_TYPE = { object: "{…}", array: "[…]", integer: "Automatic", number: "Automatic" };
const STARTS_LIST_OR_MAPPING = /^\s*[[{]/;
/** An `x`, `×` or `..` that follows a number or its unit, and comes before another number. */
const PAIR_SEPARATOR = /(?<=[\dm"n])\s*(?:[x×]|\.\.)\s*(?=[\d.])/;

/** Makes a menu of words. Its first option leaves the setting out. */
export function menuControl({ id, schema, set }, words, labelOf = (word) => word) {
  const defaultLabel = schema.default == null ? "Automatic" : `${labelOf(schema.default)} (default)`;
  const blankOption = h("option", { value: "" }, schema.blank ?? defaultLabel);
  const options = words.map((word) => h("option", { value: word }, labelOf(word)));
  // This one shows a value that the config has and the menu has not.
  const unlistedOption = h("option", { hidden: true });
  const element = h("select", { id, onchange: () => set(element.value || null) }, blankOption, options, unlistedOption);

  function show(value) {
    unlistedOption.textContent = asText(value);
    unlistedOption.value = asText(value);
    if (value == null) element.value = "";
    else element.value = words.find((word) => isSameName(word, value)) ?? unlistedOption.value;
    element.classList.toggle("unset", value == null);
  }

  return { element, show };
}

/** Makes a menu of Yes and No. */
export function booleanControl(binding) {
  const menu = menuControl(binding, ["true", "false"], (word) => (String(word) === "true" ? "Yes" : "No"));
  return { element: menu.element, show: (value) => menu.show(normaliseBoolean(value) ?? value) };
}

/** Makes an `input` or a `textarea` that keeps what is being typed in it, whatever it is told to show meanwhile. */
export function makeTextBox(tag, attributes, commit) {
  const element = h(tag, { spellcheck: "false", autocomplete: "off", autocapitalize: "off", ...attributes });
  let isBeingTyped = false;
  element.addEventListener("input", () => {
    isBeingTyped = true;
  });
  element.addEventListener("blur", () => {
    isBeingTyped = false;
  });
  element.addEventListener("change", () => {
    isBeingTyped = false;
    commit(element.value);
  });

  function show(text) {
    if (!isBeingTyped) element.value = text;
  }

  return { element, show };
}

function placeholderFor(schema, types) {
  const written = asText(schema.default);
  const defaultText = written === "[]" || written === "{}" ? "" : written;
  if (schema.format === "length") return defaultText ? `${defaultText} mm` : "Automatic, or 10mm";
  if (defaultText || schema.examples) return defaultText;
  return PLACEHOLDERS_BY_TYPE[types[0]] ?? "";
}

/** Makes a box for one line of text or a number. Where the schema allows, it also takes a list or mapping as YAML. */
export function textControl({ id, schema, set }, extraAttributes = {}) {
  const types = [schema.type].flat();
  const takesYaml = types.includes("array") || types.includes("object");
  const isNumeric = types.every((type) => type === "integer" || type === "number");
  const suggestions =
    schema.examples &&
    h(
      "datalist",
      { id: `${id}-list` },
      schema.examples.map((value) => h("option", { value })),
    );

  const attributes = { id, list: suggestions?.id, placeholder: placeholderFor(schema, types) };
  if (isNumeric) {
    const step = types[0] === "integer" ? 1 : "any";
    Object.assign(attributes, { type: "number", min: schema.minimum, max: schema.maximum, step });
  }
  const commit = (text) => set(text.trim() || null, takesYaml && STARTS_LIST_OR_MAPPING.test(text));
  const box = makeTextBox("input", { ...attributes, ...extraAttributes }, commit);
  return { element: [box.element, suggestions], show: (value) => box.show(asText(value)) };
}

/** Makes a box for several lines: words, or cells drawn in `#` and `.`. */
export function linesControl({ id, set }, { isDrawing }) {
  function commit(text) {
    // A drawing ends in a new line, as a block of YAML does.
    const ending = isDrawing ? "\n" : "";
    set(text.trim() ? text.trim() + ending : null);
  }
  const attributes = isDrawing ? { id, rows: 6, class: "drawn", placeholder: ".##.\n####\n.##." } : { id, rows: 1 };
  const box = makeTextBox("textarea", attributes, commit);
  const show = (value) => box.show(Array.isArray(value) ? value.join("\n") : asText(value).trimEnd());
  return { element: box.element, show };
}

/**
 * Makes a slider or a colour well, which is drawn empty while it has no value.
 * `preview(value)` is called as it moves, and `commit(value)` when it is let go.
 */
export function makeSliderOrWell(attributes, commit, preview) {
  const element = h("input", attributes);
  element.addEventListener("input", () => {
    preview(element.value);
    element.classList.remove("empty");
  });
  element.addEventListener("change", () => commit(element.value));
  element.addEventListener("click", () => {
    // An empty slider rests at one end, where a click is no change to the browser.
    if (element.matches("[type=range].empty")) commit(element.value);
  });

  function show(value) {
    const isBeingDragged = element.matches(":active") && !element.matches(".empty");
    if (isBeingDragged) return;
    element.classList.toggle("empty", value == null);
    element.value = value ?? attributes.min ?? "#ffffff";
  }

  return { element, show };
}

/** Makes a text box with a slider or a well before it. `toInputValue` converts the setting's value for that. */
function textWithInput(binding, attributes, toInputValue) {
  const textBox = textControl(binding);
  const input = makeSliderOrWell(attributes, binding.set, textBox.show);

  function show(value) {
    const valueInForce = value ?? binding.schema.default;
    textBox.show(value);
    input.show(valueInForce == null ? null : toInputValue(valueInForce));
    input.element.classList.toggle("unset", value == null);
  }

  return { element: [input.element, textBox.element], show };
}

/** Converts any CSS colour to `#rrggbb`, which is all that a well takes. A canvas does the converting. */
export function asHexColour(colour) {
  const context = h("canvas").getContext("2d");
  const lacksHash = /^[\da-f]{6}$/i.test(colour);
  context.fillStyle = lacksHash ? `#${colour}` : colour;
  return context.fillStyle;
}

/** Makes a slider and a box for a number from 0 to 1. */
export function shareControl(binding) {
  const label = `${labelFor(binding.path.at(-1))} slider`;
  const attributes = { type: "range", min: 0, max: 1, step: 0.01, "aria-label": label };
  return textWithInput(binding, attributes, (value) => asNumber(value, null));
}

/** Makes a well and a box for a colour. */
export function colourControl(binding) {
  const label = `${labelFor(binding.path.at(-1))} picker`;
  return textWithInput(binding, { type: "color", "aria-label": label }, asHexColour);
}

function chosenWords(value) {
  if (Array.isArray(value)) return value.map(normaliseName);
  const words = asText(value).match(/\w+/g) ?? [];
  return words.map(normaliseName);
}

function toggleWord(value, word) {
  const oldWords = chosenWords(value);
  const words = oldWords.includes(word) ? oldWords.filter((other) => other !== word) : [...oldWords, word];
  return words.length ? words : null;
}

/** Makes a button for each word, of which any number may be chosen. */
export function togglesControl({ id, set }, words) {
  const buttons = words.map((word) =>
    h("button", { id: `${id}-${word}`, onclick: () => set((old) => toggleWord(old, word)) }, word),
  );

  function show(value) {
    const chosen = chosenWords(value);
    for (const [index, button] of buttons.entries()) button.ariaPressed = chosen.includes(words[index]);
  }

  return {
    element: h("div", { class: "chips", role: "group", "aria-labelledby": `${id}-label` }, buttons),
    show,
    wide: true,
  };
}

/** Splits `1.5 x 0.6 m` or `0.2..1` into its parts. A unit that is written once goes with both. */
function splitPair(value) {
  if (value == null) return [];
  if (Array.isArray(value)) return value.map(asText);
  const [first, ...rest] = asText(value).trim().split(PAIR_SEPARATOR);
  const firstLacksUnit = rest.length === 1 && /\d$/.test(first);
  const unit = firstLacksUnit ? rest[0].replace(/[\d\s.,/]/g, "") : "";
  return [first + unit, ...rest];
}

/** Makes a box for each part of a place or a size. With `lone` in the schema, the first may stand for all. */
export function pairControl({ id, schema, set }) {
  const defaults = splitPair(schema.default);
  const boxes = schema.parts.map(makePartBox);
  let isHalfFilled = false;

  function makePartBox(name, index) {
    const title = schema.unit ? `${name}, in ${schema.unit} unless you give a unit` : name;
    const lastWord = name.split(" ").at(-1).toLowerCase();
    const placeholder = defaults[index] ?? `${lastWord} ${schema.unit ?? ""}`;
    // The row's own label names the first box.
    const naming = index === 0 ? { id } : { "aria-label": name };
    return makeTextBox("input", { ...naming, title, placeholder }, commit);
  }

  function standsAlone([first, ...rest]) {
    if (!schema.lone || !first || rest.some(Boolean)) return false;
    // Beside defaults, a number is only the first part, but a name such as "portrait" is the whole value.
    return defaults.length === 0 || !/\d/.test(first);
  }

  function commit() {
    const texts = boxes.map((box) => box.element.value.trim());
    const parts = texts.map((text, index) => text || defaults[index]);
    isHalfFilled = false;
    if (!texts.some(Boolean)) set(null);
    else if (standsAlone(texts)) set(texts[0]);
    else if (parts.every(Boolean)) set(parts);
    else isHalfFilled = true;
  }

  function show(value) {
    // Half a pair waits for its other half, but only while one of its boxes has the focus.
    const hasFocus = boxes.some((box) => box.element === document.activeElement);
    if (isHalfFilled && hasFocus) return;
    const parts = splitPair(value);
    boxes.forEach((box, index) => box.show(parts[index] ?? ""));
  }

  return { element: boxes.map((box) => box.element), show };
}
