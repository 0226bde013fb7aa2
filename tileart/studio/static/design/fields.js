// One control for one setting, chosen by its schema. Each is `{element, show(value)}`, and null means "left out".
import { h } from "../lib/dom.js";

export const squash = (name) =>
  String(name).toLowerCase().replace(/[\s_-]/g, "").replace("color", "colour").replace("center", "centre");
export const isMapping = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
export const titled = (key) => (/^(dpi|cmyk)$/.test(key) ? key.toUpperCase() : key[0].toUpperCase() + key.slice(1).replaceAll("_", " "));
export const truth = (value) => ({ true: "true", yes: "true", on: "true", false: "false", no: "false", off: "false" })[squash(value)];

function asFlow(value) {
  if (Array.isArray(value)) return `[${value.map(asFlow).join(", ")}]`;
  if (isMapping(value)) return `{${Object.entries(value).map((pair) => pair.map(asFlow).join(": ")).join(", ")}}`;
  return /^[\w.][\w./%-]*$/.test(value) ? String(value) : JSON.stringify(value);
}

const asText = (value) => (value == null ? "" : typeof value === "object" ? asFlow(value) : String(value));

function menu(id, words, usual, set, name = (word) => word) {
  const blank = h("option", { value: "" }, usual == null ? "Automatic" : `${name(usual)} (default)`);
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

function typed(id, schema, set, tag = "input") {
  const types = [schema.type].flat();
  const nests = types.includes("array") || types.includes("object");
  const numeric = types.every((type) => type === "integer" || type === "number");
  const usual = asText(schema.default).replace(/^(\[]|{})$/, "");
  const hint = schema.format === "length" ? (usual ? `${usual} mm` : "Automatic, or 10mm") : usual;
  const input = h(tag, {
    id, spellcheck: "false", autocomplete: "off", autocapitalize: "off", list: schema.examples && `${id}-list`,
    placeholder: hint || (nests && !schema.examples ? (types[0] === "object" ? "{…}" : "[…]") : numeric ? "Automatic" : schema.format === "path" ? "File name" : ""),
    ...(numeric && { type: "number", min: schema.minimum, max: schema.maximum, step: types[0] === "integer" ? 1 : "any" }),
    oninput: () => (pending = true), onblur: () => (pending = false),
    onchange() {
      const text = input.value.trim();
      pending = false;
      set(text ? (tag === "textarea" ? `${text}\n` : text) : null, nests && /^[[{]/.test(text));
    },
  });
  let pending = false;
  const list = schema.examples && h("datalist", { id: `${id}-list` }, schema.examples.map((value) => h("option", { value })));
  return { element: [input, list], show: (value) => pending || (input.value = asText(value)) };
}

/** A slider or a colour well, beside the value as text. */
function aided(id, schema, set, label, attributes, read) {
  const text = typed(id, schema, set);
  const aid = h("input", { ...attributes, "aria-label": label, onchange: () => set(aid.value), oninput: () => text.show(aid.value) });
  const show = (value) => (text.show(value), aid.matches(":active") || (aid.value = read(value ?? schema.default)));
  return { element: [aid, text.element], show };
}

const share = (value) => (parseFloat(value) || 0) / (String(value).includes("%") ? 100 : 1);

function hex(colour) {
  const canvas = h("canvas").getContext("2d");
  canvas.fillStyle = /^[\da-f]{6}$/i.test(colour) ? `#${colour}` : colour;
  return canvas.fillStyle;
}

function several(id, words, set) {
  let chosen = [];
  const toggle = (word) => () => {
    chosen = chosen.includes(word) ? chosen.filter((other) => other !== word) : [...chosen, word];
    set(chosen.length ? chosen : null);
  };
  const buttons = words.map((word) => h("button", { id: `${id}-${word}`, onclick: toggle(word) }, word));
  function show(value) {
    chosen = (Array.isArray(value) ? value : (asText(value).match(/\w+/g) ?? [])).map(squash);
    buttons.forEach((button, n) => (button.ariaPressed = chosen.includes(words[n])));
  }
  return { element: h("div", { class: "chips", role: "group", "aria-labelledby": `${id}-label` }, buttons), show, wide: true };
}

function swatches(id, schema, palettes, set) {
  const stripe = (colour) => {
    const element = h("i");
    element.style.background = colour;
    return element;
  };
  const buttons = Object.entries(palettes).map(([name, colours]) =>
    h("button", { id: `${id}-${name}`, "aria-label": name, title: name, onclick: () => set(name) }, colours.map(stripe)));
  const [text, wells] = [typed(id, { ...schema, examples: null, default: "A name, or [colours]" }, set), h("div", { class: "wells" })];
  const recolour = () => set([...wells.children].map((well) => well.value));
  function show(value) {
    text.show(value);
    buttons.forEach((button) => (button.ariaPressed = squash(value) === button.title));
    const colours = Array.isArray(value) ? value : (Object.hasOwn(palettes, squash(value)) && palettes[squash(value)]) || [];
    if (wells.children.length !== colours.length) {
      wells.replaceChildren(...colours.map((_, n) => h("input", { type: "color", "aria-label": n ? `Colour ${n}` : "Background", onchange: recolour })));
    }
    colours.forEach((colour, n) => (wells.children[n].value = hex(colour)));
  }
  return { element: [h("div", { class: "swatches" }, buttons), wells, text.element], show, wide: true };
}

export function control(id, key, schema, palettes, set) {
  if (schema.examples?.every((name) => name in palettes)) return swatches(id, schema, palettes, set);
  if (schema.enum) return menu(id, schema.enum.map(String), schema.default, set);
  if (schema.items?.enum) return several(id, schema.items.enum, set);
  if (schema.type === "boolean") {
    const { element, show } = menu(id, ["true", "false"], schema.default, set, (word) => (String(word) === "true" ? "Yes" : "No"));
    return { element, show: (value) => show(truth(value) ?? value) };
  }
  if (schema.format === "share") return aided(id, schema, set, `${titled(key)} slider`, { type: "range", min: 0, max: 1, step: 0.01 }, share);
  if (schema.format === "colour") return aided(id, schema, set, `${titled(key)} picker`, { type: "color" }, hex);
  if (schema.default === false) return typed(id, { ...schema, examples: schema.examples ?? ["true", "false"] }, set);
  return typed(id, schema, set, key === "cells" ? "textarea" : "input");
}
