// A field, which is a number that varies over the picture, or a list of factors: fields that are multiplied.
//
// Each factor has one source. That is a built-in kind, such as `radial`, or else a picture, words, a shape or drawn
// cells. A config may write a factor in several short forms. The controls work on its long form, which is a flat
// mapping, and write back the shortest form that says the same.
import { h } from "../../lib/dom.js";
import { oncePerDoubleClick } from "../../lib/double-click.js";
import { fieldHandles } from "../handles.js";
import {
  applyChange,
  isDrawnCells,
  isGiven,
  isMapping,
  labelFor,
  lookUp,
  normaliseName,
  withKeys,
  withoutKeys,
} from "../values.js";
import { bindKey, makeRow } from "./row.js";

/** The keys that give a source other than a kind, with their labels. */
const SOURCE_LABELS = { image: "Picture", text: "Words", shape: "Shape", cells: "Drawn" };
/** What a source begins with when it is chosen. A picture waits for its file instead. */
const FIRST_VALUES = { text: "Aa", shape: "circle", cells: ".##.\n####\n.##.\n" };
/** Keys whose value is itself a field, as in `{mask: heart}`. */
const WRAPPER_KEYS = ["mask", "field", "type", "name"];
/** Keys that are folded away under "Tones". */
const TONE_KEYS = ["crop", "levels", "gamma", "range", "colours"];

/** Gives the functions that read and write a factor, by the catalogue's description of fields. */
function makeNotation({ properties, own_keys: keysByKind }) {
  const kinds = properties.kind.enum;
  const kindSpecificKeys = Object.values(keysByKind).flat();
  const isKind = (word) => kinds.includes(normaliseName(word));

  function keyForLoneValue(value) {
    if (isDrawnCells(value)) return "cells";
    if (String(value).includes(".")) return "image";
    return isKind(value) ? "kind" : "shape";
  }

  function expandEntry([key, value]) {
    if (isKind(key)) return isMapping(value) ? { kind: key, ...value } : { kind: key };
    if (WRAPPER_KEYS.includes(normaliseName(key))) return expand(value);
    return { [key]: value };
  }

  /** Gives the long form of `radial`, `heart`, `face.jpg` or `{radial: {radius: 1}}`. */
  function expand(value) {
    if (value == null) return {};
    if (!isMapping(value)) return { [keyForLoneValue(value)]: value };
    return Object.assign({}, ...Object.entries(value).map(expandEntry));
  }

  function sourceOf(keys) {
    const kind = lookUp(keys, "kind");
    return kind ? normaliseName(kind) : Object.keys(SOURCE_LABELS).find((key) => isGiven(keys, key));
  }

  function appliesTo(source, key) {
    if (key === "kind") return kinds.includes(source);
    if (key in SOURCE_LABELS) return key === source;
    if (key === "font") return source === "text";
    if (!kindSpecificKeys.includes(key)) return true;
    return (keysByKind[source] ?? keysByKind.mask).includes(key);
  }

  /** Keeps only the keys that the source has a use for, and just its name if that says all. A new source wins. */
  function shorten(keys, changedKey) {
    const isNewSource = changedKey in SOURCE_LABELS && isGiven(keys, changedKey);
    const source = isNewSource ? changedKey : sourceOf(keys);
    if (!source) return null;
    const uselessKeys = Object.keys(properties).filter((key) => !appliesTo(source, key));
    const kept = withoutKeys(keys, uselessKeys);
    const values = Object.values(kept);
    const isJustName = values.length === 1 && ("kind" in kept || "shape" in kept);
    return isJustName ? values[0] : kept;
  }

  return { kinds, expand, shorten, sourceOf, appliesTo };
}

/** Makes a menu of sources, and below it the rows that apply to the chosen one. */
function factorControl(binding, menuLabel, controlFor) {
  const fieldSchema = binding.context.catalogue.field;
  const notation = makeNotation(fieldSchema);
  const { kinds, expand, shorten, sourceOf, appliesTo } = notation;
  let keys = {};
  /** Whether the user has chosen Picture from the menu. The config knows nothing of that until it has a file. */
  let wantsImage = false;

  const menu = h(
    "select",
    { id: binding.id, "aria-label": menuLabel, onchange: chooseSource },
    h("option", { value: "" }, "None"),
    kinds.map((kind) => h("option", { value: kind }, labelFor(kind))),
    Object.entries(SOURCE_LABELS).map(([key, label]) => h("option", { value: key }, label)),
  );
  const rowKeys = Object.keys(fieldSchema.properties).filter((key) => key !== "kind");
  const rows = rowKeys.map((key) => {
    const keyBinding = bindKey(binding, key, fieldSchema.properties[key], notation);
    return { key, ...makeRow(keyBinding, controlFor(keyBinding), SOURCE_LABELS[key]) };
  });
  const mainRows = rows.filter(({ key }) => !TONE_KEYS.includes(key));
  const toneRows = rows.filter(({ key }) => TONE_KEYS.includes(key));
  const tones = h(
    "details",
    {},
    h("summary", {}, "Tones"),
    toneRows.map((row) => row.element),
  );

  function changeKeys(changes, changedKey) {
    binding.set((old) => shorten(withKeys(expand(old), changes), changedKey));
  }

  function chooseSource() {
    const source = menu.value;
    wantsImage = source === "image";
    if (wantsImage) showApplicableRows();
    else if (!source) binding.set(null);
    else if (kinds.includes(source)) changeKeys({ kind: source }, source);
    else changeKeys({ [source]: FIRST_VALUES[source] }, source);
  }

  function showApplicableRows() {
    const source = sourceOf(keys);
    const awaitsFile = wantsImage && source !== "image";
    menu.value = wantsImage ? "image" : (source ?? "");
    menu.classList.toggle("unset", !source);
    for (const { key, element } of rows) {
      const isShown = awaitsFile ? key === "image" : source && appliesTo(source, key);
      element.hidden = !isShown;
    }
    tones.hidden = awaitsFile || !source;
  }

  function show(value) {
    const newKeys = expand(value);
    if (sourceOf(newKeys) !== sourceOf(keys)) wantsImage = false;
    keys = newKeys;
    for (const row of rows) row.show(lookUp(keys, row.key));
    showApplicableRows();
  }

  return {
    element: h(
      "div",
      { class: "stack" },
      menu,
      mainRows.map((row) => row.element),
      tones,
    ),
    show,
    handles: () => fieldHandles(binding.path, sourceOf(keys), keys, changeKeys),
    hasSource: () => menu.value !== "",
  };
}

const asFactors = (value) => (Array.isArray(value) ? value : [value]);

/** Makes the controls for each factor of a field. `controlFor(binding)` makes the control for one of their keys. */
export function fieldControl(binding, controlFor) {
  const body = h("div", { class: "stack factors" });
  const addFactor = oncePerDoubleClick(() => binding.set((old) => [...asFactors(old), "noise"]));
  const addButton = h("button", { class: "plain", onclick: addFactor }, "Multiply by another field");
  const factors = [];

  function setFactor(index, change) {
    binding.set((old) => {
      const oldValues = asFactors(old);
      const values = oldValues.with(index, applyChange(change, oldValues[index])).filter((value) => value != null);
      return values.length > 1 ? values : (values[0] ?? null);
    });
  }

  function addFactorControl() {
    const index = factors.length;
    // The first factor takes the row's own id, and so its label.
    const id = index === 0 ? binding.id : `${binding.id}-${index}`;
    const label = index === 0 ? null : `Multiplied by field ${index + 1}`;
    const factor = factorControl({ ...binding, id, set: (change) => setFactor(index, change) }, label, controlFor);
    factors.push(factor);
    body.append(factor.element);
  }

  function show(value) {
    const values = asFactors(value);
    while (factors.length > Math.max(values.length, 1)) factors.pop().element.remove();
    while (factors.length < values.length) addFactorControl();
    factors.forEach((factor, index) => factor.show(values[index]));
    addButton.hidden = value == null;
    body.closest(".field")?.classList.toggle("wide", value != null || factors[0].hasSource());
  }

  body.addEventListener("change", () => body.closest(".field").classList.add("wide"));
  return {
    element: h("div", { class: "stack" }, body, addButton),
    show,
    handles: () => factors.flatMap((factor) => factor.handles()),
  };
}
