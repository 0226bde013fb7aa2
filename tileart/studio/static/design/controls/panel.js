// The panel of controls, built from the config's schema (schema.js).
//
// The panel is a tree that mirrors the config. A section, such as `style`, holds a form. A form has a part for each of
// its keys: a row with one control, a group that folds another form away, or a list of forms.
//
// A control is made from a binding, which ties it to one setting:
//
//   id        the id for its main input
//   path      the keys and list numbers that lead to the setting
//   schema    the setting's schema
//   set       changes the setting. It takes a value, or a function from the old value to the new.
//   context   the rest of the view, from design.js
//
// A whole setting's binding also has `findRefusals(values)`, which says why any of those would be an error.
//
// Controls and all other parts are `{element, show(value)}`, where `element` may be a list. A control may also be
// `wide`, and any part may have `handles()` to drag on the picture. No part changes what it shows of its own accord:
// `set` edits the draft, and `show` then comes down the tree with the new settings.
import { h } from "../../lib/dom.js";
import { preference } from "../../lib/store.js";
import {
  applyChange,
  isGiven,
  isMapping,
  isSameName,
  labelFor,
  lookUp,
  normaliseBoolean,
  normaliseName,
} from "../values.js";
import { endsControl } from "./ends.js";
import { fieldControl } from "./field.js";
import { fileControl } from "./files.js";
import { labelsControl } from "./labels.js";
import { levelsControl } from "./levels.js";
import { listControl } from "./list.js";
import { mappingControl } from "./mapping.js";
import { maskControl } from "./mask.js";
import { booleanControl, menuControl, togglesControl, yesNoOrControl } from "./menus.js";
import { namesControl } from "./names.js";
import { pairControl } from "./pair.js";
import { paletteControl } from "./palette.js";
import { pickerControl, pickerTitle } from "./picker.js";
import { quizControl } from "./quiz.js";
import { makeRow, settingKey } from "./row.js";
import { INHERITED_SECTIONS, asMapping, firstKey, formsOf, sectionProperties, typesOf } from "./schema.js";
import { colourControl, shareControl } from "./sliders.js";
import { drawingControl, rowsControl, textControl, wordsControl } from "./text.js";

const SECTIONS_OPEN_AT_FIRST = ["tileset", "grid", "style", "product"];
const GROUPS_OPEN_AT_FIRST = ["vary", "wall"];
const LIST_LABELS = { tiles: "Your own tiles", cutouts: "Cut-outs" };
const MULTILINE_KEYS = ["text", "blurb", "how_to_play"];
/** These lead their sections, since most work begins with them. */
const LEADING_KEYS = [
  "lattice",
  "process",
  "title",
  "subtitle",
  "author",
  "count",
  "difficulty",
  "age",
  "names",
  "levels",
  "chapters",
  "wall",
];
/** These come last, since they describe the machine and not the design. */
const TRAILING_KEYS = ["kerf", "kerf_test", "layers"];
/** These wait under "More", by section or entry, since other controls do their work or few designs need them. */
const SELDOM_USED_KEYS = {
  tileset: ["include", "exclude", "weights", "wangset", "tile_size", "margin", "spacing"],
  generator: ["time_limit", "engine"],
  poster: ["at", "size"],
  product: [
    "font",
    "title_size",
    "title_at",
    "align",
    "edition",
    "each",
    "hide",
    "codes",
    "instructions",
    "answers_per_page",
    "words",
  ],
};
/** The controls that a setting's schema may ask for by name, under `control`. */
const NAMED_CONTROLS = {
  pair: pairControl,
  palette: paletteControl,
  names: namesControl,
  quiz: quizControl,
  rows: rowsControl,
  drawing: drawingControl,
  menu: (binding) => menuControl(binding, binding.schema.examples),
  ends: endsControl,
  labels: labelsControl,
  level: (binding) => levelsControl(binding, false),
  levels: (binding) => levelsControl(binding, true),
};

const namesAFile = (value) => typeof value === "string" && value.includes(".");
const handlesOf = (parts) => parts.flatMap((part) => part.handles?.() ?? []);
const elementsOf = (parts) => parts.map((part) => part.element);

/** Makes the control that suits a setting's schema. */
export function controlFor(binding) {
  const { schema, path } = binding;
  const key = path.at(-1);
  const types = typesOf(schema);
  const [form] = formsOf(schema);
  if (form?.control === "mask") return maskControl(binding, form, controlFor);
  if (schema.control === "palette" && schema.files)
    return withFileControl(binding, paletteControl(binding), namesAFile);
  if (schema.control) return NAMED_CONTROLS[schema.control](binding);
  if (schema.format === "field") return fieldControl(binding, controlFor);
  if (schema.format === "share") return shareControl(binding);
  if (schema.format === "colour") return colourControl(binding);
  if (schema.enum) return menuControl(binding, schema.enum.map(String));
  if (schema.items?.enum) return togglesControl(binding, schema.items.enum);
  if (schema.items && typesOf(schema.items).includes("array")) return rowsControl(binding);
  if (schema.type === "boolean") return booleanControl(binding);
  if (types.includes("boolean")) return yesNoOrControl(binding, schema.files ? fileControl : textControl);
  if (types.includes("object")) return mappingControl(binding, controlFor);
  if (schema.files) return fileControl(binding);
  if (key === "cells") return drawingControl(binding);
  if (MULTILINE_KEYS.includes(key) && path.at(-2) !== "words") return wordsControl(binding);
  return textControl(binding);
}

/** Makes a picker for a key with `choices`. A tileset may be a file too, and so has a file control below it. */
function choiceControl(binding) {
  const { choices, files } = binding.schema;
  const sectionPath = binding.path.slice(0, -1);
  const picker = pickerControl(binding, choices, { getAutomatic: () => binding.context.choiceInForce(sectionPath) });
  const isOwn = (value) => !choices.some(({ name }) => isSameName(name, value));
  return files ? withFileControl(binding, picker, isOwn) : picker;
}

/** Puts a control for the user's own file below another. `isFile(value)` tells whether a value names one. */
function withFileControl(binding, control, isFile) {
  const fileSchema = { type: "string", files: binding.schema.files, placeholder: "Or drop your own" };
  const subject = binding.path.findLast((key) => key !== "name");
  const attributes = { "aria-label": `${labelFor(subject)} file` };
  const file = fileControl({ ...binding, id: `${binding.id}-file`, schema: fileSchema }, attributes);

  function show(value) {
    control.show(value);
    file.show(isFile(value) ? value : null);
  }

  return { element: h("div", { class: "stack" }, control.element, file.element), show, wide: true };
}

/** Makes a `details` element, which the browser remembers as open or closed. */
function makeFold(path, heading, isOpenAtFirst, ...children) {
  const openFolds = preference("design.folds", {});
  const name = path.join(".");
  const isOpen = Boolean(openFolds.get()[name] ?? isOpenAtFirst);
  const fold = h("details", { open: isOpen, ontoggle: remember }, h("summary", {}, heading), children);

  function remember() {
    const others = isMapping(openFolds.get()) ? openFolds.get() : {};
    openFolds.set({ ...others, [name]: fold.open });
  }

  return fold;
}

/** Lists a form's keys in the order of their rows. */
function orderKeys(path, properties, bareKey) {
  const isTileForm = path.at(-2) === "tiles";
  function rank(key) {
    if (LEADING_KEYS.includes(key) && !isTileForm) return LEADING_KEYS.indexOf(key);
    // The key that names the entry comes before all. A grid's first key is its columns, which name nothing.
    if (key === bareKey && key !== "columns") return -1;
    return LEADING_KEYS.length + Number(TRAILING_KEYS.includes(key));
  }
  return Object.keys(properties).sort((first, second) => rank(first) - rank(second));
}

// The makers below all take `panel`, which is what the whole tree shares. See `makePanel`.

/**
 * Makes one setting's row. While the form that holds it is written as a lone value, `getBareKey()` names the key
 * which that value stands for, so that the server can write it out.
 */
function makeSetting(panel, path, schema, { getBareKey = () => null, makeControl = controlFor, label } = {}) {
  const { context } = panel;
  let shownValue = null;
  /** The spell of typing that last changed the setting, and the value that it found there. */
  let typing = null;

  function describeChange(value) {
    return { setting: path, value, bare: getBareKey(), replaces: schema.replaces ?? [] };
  }

  function set(change) {
    const spell = context.typingSpell();
    if (!spell || spell !== typing?.spell) typing = { spell, oldValue: shownValue };
    panel.change(describeChange(applyChange(change, typing.oldValue)));
  }

  const findRefusals = (values) => context.findRefusals(describeChange(null), values);
  const binding = { id: `design-${path.join("-")}`, path, schema, set, findRefusals, context };
  const row = makeRow(binding, makeControl(binding), label);

  function show(value) {
    shownValue = value;
    row.show(value);
  }

  return { ...row, show };
}

function makeList(panel, path, schema, getBareKey) {
  const [itemForm] = formsOf(schema.items);
  const makeItemForm = (itemPath) => makeForm(panel, itemPath, itemForm);
  const makeControl = (binding) => listControl(binding, makeItemForm);
  const label = LIST_LABELS[path.at(-1)];
  return makeSetting(panel, path, schema, { getBareKey, makeControl, label });
}

/** Makes the part for one key of a form. */
function makePart(panel, path, schema, getBareKey) {
  const isInListItem = Number.isInteger(path.at(-2));
  if (isInListItem && INHERITED_SECTIONS.includes(path.at(-1))) return makeSection(panel, path);
  if (schema.items && formsOf(schema.items).length) return makeList(panel, path, schema, getBareKey);
  if (schema.choices)
    return makeSetting(panel, path, schema, { getBareKey, makeControl: choiceControl, label: pickerTitle(path) });
  const [form] = formsOf(schema);
  if (form && !form.control) return makeGroup(panel, path, schema);
  return makeSetting(panel, path, schema, { getBareKey });
}

/** Makes a part for each key of a mapping. A lone value in the mapping's place stands for `bareKey`. */
function makeForm(panel, path, { properties, title }, bareKey = firstKey({ properties })) {
  let isLoneValue = false;
  const getBareKey = () => (isLoneValue ? bareKey : null);
  const parts = orderKeys(path, properties, bareKey).map((key) => ({
    key,
    ...makePart(panel, [...path, key], properties[key], getBareKey),
  }));

  const seldomKeys = [path.at(-1), title].flatMap((name) => SELDOM_USED_KEYS[name] ?? []);
  const seldomParts = parts.filter(({ key }) => seldomKeys.includes(key));
  const elements = elementsOf(parts.filter(({ key }) => !seldomKeys.includes(key)));
  if (seldomParts.length) elements.push(makeFold([...path, "more"], "More", false, elementsOf(seldomParts)));

  function show(value) {
    isLoneValue = value != null && !isMapping(value);
    const mapping = asMapping(value, bareKey);
    for (const part of parts) part.show(lookUp(mapping, part.key));
  }

  return { element: elements, show, handles: () => handlesOf(parts) };
}

/** Makes a fold of settings that belong together. Where a lone yes switches them on, a control for that comes first. */
function makeGroup(panel, path, schema) {
  const key = path.at(-1);
  const [formSchema] = formsOf(schema);
  const { required: requiredKeys } = formSchema;
  const form = makeForm(panel, path, formSchema);

  const hasSwitch = schema.anyOf && !requiredKeys && !formSchema.properties.colour;
  const switchSchema = { type: "boolean", default: false, description: schema.description };
  const switchRow = hasSwitch ? makeSetting(panel, path, switchSchema, { label: `Use ${key}` }) : null;
  const remove = () => panel.change({ setting: path, value: null });
  const removeButton = requiredKeys ? h("button", { class: "plain", onclick: remove }, `Remove the ${key}`) : null;
  const fold = makeFold(
    path,
    labelFor(key),
    GROUPS_OPEN_AT_FIRST.includes(key),
    switchRow?.element,
    form.element,
    removeButton,
  );

  /** Tells whether a row means nothing until the group has the keys that it requires. */
  function needsRequiredKeys(row) {
    if (!requiredKeys) return false;
    return !requiredKeys.some((required) => row.dataset.setting?.endsWith(`.${normaliseName(required)}`));
  }

  function show(value) {
    const isAbsent = value == null;
    form.show(value);
    switchRow?.show(isAbsent ? null : (normaliseBoolean(value) ?? "true"));
    if (removeButton) removeButton.hidden = isAbsent;
    fold.classList.toggle("given", !isAbsent);
    fold.hidden = isAbsent && Boolean(panel.context.whyNotApplicable(path));
    for (const row of fold.querySelectorAll(":scope > .field, :scope > details")) {
      row.classList.toggle("awaiting", isAbsent && needsRequiredKeys(row));
    }
  }

  return { element: fold, show, handles: form.handles };
}

/** Makes a section of the config, or of a layer or chapter, which shows the config's while it has none of its own. */
function makeSection(panel, path) {
  const name = path.at(-1);
  const isTopLevel = path.length === 1;
  const schema = panel.sections[name];
  const bareKey = firstKey(formsOf(schema)[0]);
  const body = h("div");
  const note = h("span", { class: "quiet" });
  const heading = [h(isTopLevel ? "h3" : "span", { title: schema.description }, labelFor(name)), note];
  const fold = makeFold(path, heading, isTopLevel && SECTIONS_OPEN_AT_FIRST.includes(name), body);
  let form = null;
  let shownEntryId = null;

  function replaceForm(formSchema) {
    const focusedId = body.contains(document.activeElement) && document.activeElement.id;
    form = makeForm(panel, path, formSchema, bareKey);
    const extra = isTopLevel && panel.extras[name];
    const elements = extra ? form.element.toSpliced(1, 0, extra) : form.element;
    body.replaceChildren(...elements);
    if (focusedId) document.getElementById(focusedId)?.focus();
  }

  function show(writtenValue) {
    const inheritedValue = isTopLevel ? null : lookUp(panel.settings, name);
    const value = writtenValue ?? inheritedValue;
    const sectionKeys = asMapping(value, bareKey);
    const writtenEntry = name === "grid" ? null : lookUp(sectionKeys, bareKey);
    const entryName = writtenEntry ?? panel.context.choiceInForce(path);
    const { entryId, ...formSchema } = sectionProperties(name, schema, entryName, sectionKeys);
    if (!form || entryId !== shownEntryId) {
      shownEntryId = entryId;
      replaceForm(formSchema);
    }
    form.show(value);

    note.textContent = [entryName ?? []].flat().join(", ");
    fold.classList.toggle("given", writtenValue != null);
    // Layers show the sections that they inherit, so the config's own would only repeat them.
    const isShownByLayers = isTopLevel && INHERITED_SECTIONS.includes(name) && isGiven(panel.settings, "layers");
    fold.hidden = writtenValue == null && (isShownByLayers || Boolean(panel.context.whyNotApplicable(path)));
  }

  return { element: fold, show, handles: () => form?.handles() ?? [] };
}

function makeLayersSection(panel) {
  const path = ["layers"];
  const list = makeList(panel, path, panel.sections.layers);
  list.element.classList.add("unlabelled");
  const note = h("span", { class: "quiet" });
  const fold = makeFold(path, [h("h3", {}, "Layers"), note], true, list.element);

  function show(value) {
    list.show(value);
    fold.hidden = value == null && Boolean(panel.context.whyNotApplicable(path));
    note.textContent = Array.isArray(value) ? value.length : "";
  }

  return { element: fold, show, handles: () => (fold.open ? list.handles() : []) };
}

/**
 * Makes the panel. `extras` has an element to put after the first row of a section, by that section's name.
 * `change({setting, value})` edits the draft, and has the panel shown with the new value at once.
 */
export function makePanel(context, extras, change) {
  const sections = context.catalogue.schema.properties;
  const panel = { context, extras, change, sections, settings: {} };
  const names = Object.keys(sections).filter((name) => name === "layers" || formsOf(sections[name]).length);
  const parts = names.map((name) => (name === "layers" ? makeLayersSection(panel) : makeSection(panel, [name])));
  const element = h("div", {}, elementsOf(parts));

  /** Puts what is being made first, unless it is a plain poster, whose tiles matter most. */
  function placeProductSection() {
    const productIndex = names.indexOf("product");
    const product = parts[productIndex].element;
    const isPoster = ["poster", undefined].includes(context.choiceInForce(["product"]));
    const follower = parts[isPoster ? productIndex + 1 : 0].element;
    if (product.nextSibling === follower) return;

    const focused = document.activeElement;
    follower.before(product);
    if (!element.contains(focused)) element.parentNode?.scrollTo(0, 0);
    if (product.contains(focused)) focused.focus();
  }

  function show(settings) {
    panel.settings = settings;
    names.forEach((name, index) => parts[index].show(lookUp(settings, name)));
    placeProductSection();
  }

  /** Marks the innermost row that holds an error's setting. With null, it marks none. */
  function mark(error) {
    const faultyKey = settingKey(error?.setting ?? []);
    for (const row of element.querySelectorAll(".field")) {
      const holdsFault = `${faultyKey}.`.startsWith(`${row.dataset.setting}.`);
      row.classList.toggle("faulty", holdsFault && !row.querySelector(".field"));
    }
  }

  return { element, show, mark, handles: () => handlesOf(parts) };
}
