// The controls for words, numbers and colours.
//
// A control is made from a place: `{id, path, schema, set, context}`. It is `{element, show(value)}`, and may be `wide`
// or have `handles()` to drag on the picture. `set` takes a value, or a function from the old value to the new.
import { h } from "../../lib/dom.js";
import { asNumber, asText, squash, titled, truth } from "../values.js";

export function menu({ id, schema, set }, words, name = (word) => word) {
  const blank = h("option", { value: "" }, schema.blank ?? (schema.default == null ? "Automatic" : `${name(schema.default)} (default)`));
  const other = h("option", { hidden: true });
  const element = h("select", { id, onchange: () => set(element.value || null) },
    blank, words.map((word) => h("option", { value: word }, name(word))), other);
  function show(value) {
    other.value = other.textContent = asText(value);
    element.value = value == null ? "" : (words.find((word) => squash(word) === squash(value)) ?? other.value);
    element.classList.toggle("unset", value == null);
  }
  return { element, show };
}

export function yesOrNo(place) {
  const { element, show } = menu(place, ["true", "false"], (word) => (String(word) === "true" ? "Yes" : "No"));
  return { element, show: (value) => show(truth(value) ?? value) };
}

/** A box that keeps what is being typed in it, whatever is shown meanwhile. */
export function box(tag, attributes, commit) {
  let pending = false;
  const element = h(tag, {
    spellcheck: "false", autocomplete: "off", autocapitalize: "off", ...attributes,
    oninput: () => (pending = true), onblur: () => (pending = false), onchange: () => ((pending = false), commit(element.value)),
  });
  return { element, show: (text) => pending || (element.value = text) };
}

function hint(schema, types) {
  const usual = asText(schema.default).replace(/^(\[]|{})$/, "");
  if (schema.format === "length") return usual ? `${usual} mm` : "Automatic, or 10mm";
  if (usual || schema.examples) return usual;
  return { object: "{…}", array: "[…]", integer: "Automatic", number: "Automatic" }[types[0]] ?? "";
}

export function typed({ id, schema, set }, attributes = {}) {
  const types = [schema.type].flat();
  const nests = types.includes("array") || types.includes("object");
  const numeric = types.every((type) => type === "integer" || type === "number");
  const input = box("input", {
    id, list: schema.examples && `${id}-list`, placeholder: hint(schema, types),
    ...(numeric && { type: "number", min: schema.minimum, max: schema.maximum, step: types[0] === "integer" ? 1 : "any" }), ...attributes,
  }, (text) => set(text.trim() || null, nests && /^\s*[[{]/.test(text)));
  const list = schema.examples && h("datalist", { id: `${id}-list` }, schema.examples.map((value) => h("option", { value })));
  return { element: [input.element, list], show: (value) => input.show(asText(value)) };
}

/** Text of several lines. A drawing in `#` and `.` ends in a new line, as a block of YAML does. */
export function lines({ id, set }, isDrawn) {
  const commit = (text) => set(text.trim() ? text.trim() + (isDrawn ? "\n" : "") : null);
  const area = box("textarea", { id, rows: isDrawn ? 6 : 1, class: isDrawn && "drawn", placeholder: isDrawn && ".##.\n####\n.##." }, commit);
  return { element: area.element, show: (value) => area.show(Array.isArray(value) ? value.join("\n") : asText(value).trimEnd()) };
}

/** A slider or a colour well. While it stands for nothing, it is drawn empty. */
export function aid(attributes, commit, preview = () => {}) {
  const element = h("input", { ...attributes, oninput: () => preview(element.value), onchange: () => commit(element.value) });
  // An empty slider rests at one end, where a click changes nothing.
  element.addEventListener("click", () => element.matches("[type=range].empty") && commit(element.value));
  element.addEventListener("input", () => element.classList.remove("empty"));
  function show(value) {
    if (element.matches(":active") && !element.matches(".empty")) return;
    element.classList.toggle("empty", value == null);
    element.value = value ?? attributes.min ?? "#ffffff";
  }
  return { element, show };
}

function aided(place, attributes, read) {
  const text = typed(place);
  const helper = aid(attributes, place.set, text.show);
  function show(value) {
    text.show(value);
    helper.show((value ?? place.schema.default) == null ? null : read(value ?? place.schema.default));
    helper.element.classList.toggle("unset", value == null);
  }
  return { element: [helper.element, text.element], show };
}

export function hex(colour) {
  const canvas = h("canvas").getContext("2d");
  canvas.fillStyle = /^[\da-f]{6}$/i.test(colour) ? `#${colour}` : colour;
  return canvas.fillStyle;
}

export const share = (place) =>
  aided(place, { type: "range", min: 0, max: 1, step: 0.01, "aria-label": `${titled(place.path.at(-1))} slider` }, (value) => asNumber(value, null));

export const colour = (place) => aided(place, { type: "color", "aria-label": `${titled(place.path.at(-1))} picker` }, hex);

export function several({ id, set }, words) {
  const listed = (value) => (Array.isArray(value) ? value : (asText(value).match(/\w+/g) ?? [])).map(squash);
  const toggle = (word) => (old) => {
    const chosen = listed(old).includes(word) ? listed(old).filter((other) => other !== word) : [...listed(old), word];
    return chosen.length ? chosen : null;
  };
  const buttons = words.map((word) => h("button", { id: `${id}-${word}`, onclick: () => set(toggle(word)) }, word));
  const show = (value) => buttons.forEach((button, n) => (button.ariaPressed = listed(value).includes(words[n])));
  return { element: h("div", { class: "chips", role: "group", "aria-labelledby": `${id}-label` }, buttons), show, wide: true };
}

/** `1.5 x 0.6 m` and `0.2..1` as their two parts, each with its unit. */
function partsOf(value) {
  if (Array.isArray(value) || value == null) return (value ?? []).map(asText);
  const parts = asText(value).trim().split(/(?<=[\dm"n])\s*(?:[x×]|\.\.)\s*(?=[\d.])/);
  const unit = parts.length === 2 && /\d$/.test(parts[0]) ? parts[1].replace(/[\d\s.,/]/g, "") : "";
  return [parts[0] + unit, ...parts.slice(1)];
}

/** A box for each part of a place or a size. With `lone` in the schema, the first may stand for all. */
export function pair({ id, schema, set }) {
  const usual = partsOf(schema.default);
  let unfinished = false;
  function commit() {
    const texts = boxes.map((part) => part.element.value.trim());
    const filled = texts.map((text, n) => text || usual[n]);
    const isLone = schema.lone && texts[0] && !texts.slice(1).some(Boolean) && (!usual.length || !/\d/.test(texts[0]));
    unfinished = texts.some(Boolean) && !isLone && !filled.every(Boolean);
    if (!unfinished) set(isLone ? texts[0] : texts.some(Boolean) ? filled : null);
  }
  const boxes = schema.parts.map((name, n) =>
    box("input", { id: n ? null : id, title: schema.unit ? `${name}, in ${schema.unit} unless you give a unit` : name, "aria-label": n ? name : null, placeholder: usual[n] ?? `${name.split(" ").at(-1).toLowerCase()} ${schema.unit ?? ""}` }, commit));
  // Half a pair waits for its other half, but only while one of its boxes has the focus.
  const isWaiting = () => unfinished && boxes.some((part) => part.element === document.activeElement);
  const show = (value) => isWaiting() || boxes.forEach((part, n) => part.show(partsOf(value)[n] ?? ""));
  return { element: boxes.map((part) => part.element), show };
}
