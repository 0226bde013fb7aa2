// The panel of controls, built from the config's schema.
import { h } from "../../lib/dom.js";
import { remembered } from "../../lib/store.js";
import { applied, inside, isMapping, squash, titled, truth } from "../values.js";
import { ends } from "./ends.js";
import { field } from "./field.js";
import { file } from "./files.js";
import { labels } from "./labels.js";
import { levels } from "./levels.js";
import { list } from "./list.js";
import { mask } from "./mask.js";
import { names } from "./names.js";
import { palette } from "./palette.js";
import { picker } from "./picker.js";
import { row } from "./row.js";
import { colour, lines, menu, pair, several, share, typed, yesOrNo } from "./simple.js";

/** The sections that a layer or a chapter takes from the config, unless it has its own. */
export const INHERITED = ["tileset", "grid", "generator", "style"];
const OPEN_AT_FIRST = ["tileset", "grid", "style", "product"];
const LINES = ["text", "blurb", "how_to_play"];
/** These lead their sections, since most work begins with them. */
const FOREMOST = ["lattice", "process", "title", "subtitle", "author", "count", "difficulty", "age", "names", "levels", "chapters", "wall"];
/** These wait under "More", since other controls do their work or few designs need them. */
const SELDOM = {
  tileset: ["include", "exclude", "weights", "wangset", "tile_size", "margin", "spacing"],
  generator: ["time_limit", "engine"],
  product: ["font", "title_size", "title_at", "align", "at", "size", "edition", "each", "hide", "codes", "instructions", "answers_per_page", "words"],
};
const BY_CONTROL = { pair, palette, names, ends, labels, level: (place) => levels(place, false), levels: (place) => levels(place, true) };

const variants = (schema) => schema.anyOf?.flatMap(variants) ?? [schema];
const forms = (schema) => variants(schema).filter((variant) => variant.properties);
const firstKey = (form) => Object.keys(form.properties)[0];
const spelledOut = (key, value) => (isMapping(value) ? value : value == null || truth(value) ? {} : { [key]: value });
const handlesOf = (parts) => parts.flatMap((part) => part.handles?.() ?? []);

/** What a menu within a menu has picked, such as a sheet's process. */
function innerEntry({ menu: { key, entries }, properties }, section) {
  const named = (name) => entries.find(({ title }) => squash(title) === squash(name));
  return named(inside(section, key)) ?? named(properties[key].default);
}

/** An entry's own keys, and those of the one inner entry that is in use. */
function keysWith(entry, inner) {
  const isInner = (key) => entry.menu.entries.some(({ properties }) => key in properties);
  const own = Object.entries(entry.properties).filter(([key]) => !isInner(key));
  return { ...Object.fromEntries(own), ...inner.properties };
}

function controlFor(place) {
  const { schema, path } = place;
  if (forms(schema)[0]?.control === "mask") return mask(place, forms(schema)[0], controlFor);
  if (schema.control) return BY_CONTROL[schema.control](place);
  if (schema.format === "field") return field(place, controlFor);
  if (schema.files) return file(place);
  if (schema.enum) return menu(place, schema.enum.map(String));
  if (schema.items?.enum) return several(place, schema.items.enum);
  if (schema.type === "boolean") return yesOrNo(place);
  if (schema.format === "share") return share(place);
  if (schema.format === "colour") return colour(place);
  if (path.at(-1) === "cells" && schema.type === "string") return lines(place, true);
  if (LINES.includes(path.at(-1)) && path.at(-2) !== "words") return lines(place, false);
  return typed(schema.default === false ? { ...place, schema: { examples: ["true", "false"], ...schema } } : place);
}

/** `change(request)` edits the draft. The request is a function, since it may depend on the edits before it. */
export function panel(context, extras, change) {
  const { schema: { properties: sections } } = context.catalogue;
  const folds = remembered("design.folds", {});
  let settings = {};

  function fold(path, heading, usual, ...children) {
    const name = path.join(".");
    const remember = () => folds.set({ ...(isMapping(folds.get()) && folds.get()), [name]: details.open });
    const details = h("details", { open: Boolean(folds.get()[name] ?? usual), ontoggle: remember }, h("summary", {}, heading), children);
    return details;
  }

  /** One setting's row. `bare()` names the key that its holder's lone value stands for, if it has one. */
  function setting(path, schema, bare, make = controlFor, label = undefined) {
    let held = null;
    const set = (value, isYaml = false) => change(() => ({ setting: path, value: applied(value, held), is_yaml: isYaml, bare: bare() }));
    const place = { id: `design-${path.join("-")}`, path, schema, set, context };
    const made = row(place, make(place), label);
    return { ...made, show: (value) => made.show((held = value)) };
  }

  const listOf = (path, schema, bare) =>
    setting(path, schema, bare, (place) => list(place, (itemPath) => form(itemPath, forms(schema.items)[0])), path.at(-1) === "tiles" ? "Your own tiles" : undefined);

  function part(path, schema, bare) {
    if (Number.isInteger(path.at(-2)) && INHERITED.includes(path.at(-1))) return section(path);
    if (schema.items && forms(schema.items).length) return listOf(path, schema, bare);
    if (schema.choices) return setting(path, schema, bare, (place) => chosenByPicture(place, schema), titled(path.at(path.at(-1) === "name" ? -2 : -1)));
    return forms(schema).length && !forms(schema)[0].control ? group(path, schema) : setting(path, schema, bare);
  }

  function chosenByPicture(place, { choices, files }) {
    const named = picker(place, choices, { usual: () => context.chosen(place.path.slice(0, -1)) });
    if (!files) return named;
    const own = file({ ...place, id: `${place.id}-file`, schema: { type: "string", files, placeholder: "Or drop your own" } });
    own.element.querySelector("input").ariaLabel = "Tileset file";
    const isOurs = (value) => choices.some(({ name }) => squash(name) === squash(value));
    return { element: h("div", { class: "stack" }, named.element, own.element), show: (value) => (named.show(value), own.show(isOurs(value) ? null : value)), wide: true };
  }

  function form(path, { properties }, bareKey = firstKey({ properties })) {
    let held = null;
    const bare = () => (held == null || isMapping(held) ? null : bareKey);
    const rank = (key) => (FOREMOST.includes(key) && path.at(-2) !== "tiles" ? FOREMOST.indexOf(key) : key === bareKey && key !== "columns" ? -1 : FOREMOST.length);
    const keys = Object.keys(properties).sort((a, b) => rank(a) - rank(b));
    const parts = keys.map((key) => part([...path, key], properties[key], bare));
    const show = (value) => keys.forEach((key, n) => parts[n].show(inside(spelledOut(bareKey, (held = value)), key)));
    const elements = (seldom) => parts.filter((_, n) => Boolean(SELDOM[path.at(-1)]?.includes(keys[n])) === seldom).map((one) => one.element);
    const more = elements(true).length ? [fold([...path, "more"], "More", false, elements(true))] : [];
    return { element: [...elements(false), ...more], show, handles: () => handlesOf(parts) };
  }

  /** Settings that belong together. Where a lone word switches them on, a control for that comes first. */
  function group(path, schema) {
    const [own, key] = [forms(schema)[0], path.at(-1)];
    const inner = form(path, own);
    const isSwitched = schema.anyOf && !own.required && !own.properties.colour;
    const whole = isSwitched && setting(path, { type: "boolean", default: false, description: schema.description }, () => null, yesOrNo, `Use ${key}`);
    const remove = own.required && h("button", { class: "plain", onclick: () => change(() => ({ setting: path, value: null })) }, `Remove the ${key}`);
    const details = fold(path, titled(key), key === "vary" || key === "wall", whole?.element, inner.element, remove);
    function show(value) {
      inner.show(value);
      if (whole) whole.show(value == null ? null : (truth(value) ?? "true"));
      if (remove) remove.hidden = value == null;
      details.classList.toggle("given", value != null);
      details.hidden = value == null && Boolean(context.whyIdle(path));
      // Its other keys mean nothing without those that it requires.
      for (const one of details.querySelectorAll(":scope > .field, :scope > details")) {
        one.classList.toggle("awaiting", value == null && Boolean(own.required) && !own.required.some((name) => one.dataset.setting?.endsWith(`.${squash(name)}`)));
      }
    }
    return { element: details, show, handles: inner.handles };
  }

  /** The keys of a section, with those of the entry that its first key picks. */
  function keysOf(name, named, value) {
    const all = forms(sections[name]);
    const [key, { properties }] = [firstKey(all[0]), all[0]];
    const pictured = (own, choices) => ({ ...properties[own], choices: choices.map((choice) => ({ name: choice })) });
    if (name === "tileset") return { properties: { ...properties, name: pictured("name", properties.name.examples) } };
    if (name === "grid") return { properties: { ...properties, lattice: pictured("lattice", properties.lattice.enum) } };
    if (all.length === 1) return { properties };
    const entry = all.find((one) => squash(one.title) === squash(named));
    const offered = { choices: all.map((one) => ({ name: one.title, about: one.description })) };
    const chooser = { ...offered, description: entry?.description ?? sections[name].description };
    const inner = entry?.menu && innerEntry(entry, value);
    const own = inner ? keysWith(entry, inner) : entry?.properties;
    return { properties: { ...own, [key]: chooser }, entry: [entry?.title, inner?.title].join(" ") };
  }

  /** A section of the config, or of a layer or chapter, which shows the config's while it has none of its own. */
  function section(path) {
    const [name, isOwn] = [path.at(-1), path.length === 1];
    const key = firstKey(forms(sections[name])[0]);
    const [body, note] = [h("div"), h("span", { class: "quiet" })];
    const heading = [h(isOwn ? "h3" : "span", { title: sections[name].description }, titled(name)), note];
    const element = fold(path, heading, isOwn && OPEN_AT_FIRST.includes(name), body);
    let [inner, shownEntry] = [null, null];
    function show(given) {
      const value = given ?? (isOwn ? null : inside(settings, name));
      const named = (name === "grid" ? null : inside(spelledOut(key, value), key)) ?? context.chosen(path);
      const { properties, entry } = keysOf(name, named, spelledOut(key, value));
      if (!inner || entry !== shownEntry) {
        const focused = body.contains(document.activeElement) && document.activeElement.id;
        [inner, shownEntry] = [form(path, { properties }, key), entry];
        body.replaceChildren(...inner.element.toSpliced(1, 0, ...(isOwn && extras[name] ? [extras[name]] : [])));
        if (focused) document.getElementById(focused)?.focus();
      }
      inner.show(value);
      note.textContent = [named ?? []].flat().join(", ");
      element.classList.toggle("given", given != null);
      // Layers show the sections that they inherit, so the config's own would only repeat them.
      const isShownByLayers = isOwn && INHERITED.includes(name) && inside(settings, "layers") != null;
      element.hidden = given == null && (isShownByLayers || Boolean(context.whyIdle(path)));
    }
    return { element, show, handles: () => inner?.handles() ?? [] };
  }

  function layers() {
    const [inner, note] = [listOf(["layers"], sections.layers, () => null), h("span", { class: "quiet" })];
    const element = fold(["layers"], [h("h3", {}, "Layers"), note], true, inner.element);
    inner.element.classList.add("unlabelled");
    function show(value) {
      inner.show(value);
      element.hidden = value == null && Boolean(context.whyIdle(["layers"]));
      note.textContent = Array.isArray(value) ? value.length : "";
    }
    return { element, show, handles: () => (element.open ? inner.handles() : []) };
  }

  const keys = Object.keys(sections).filter((name) => name === "layers" || forms(sections[name]).length);
  const parts = keys.map((name) => (name === "layers" ? layers() : section([name])));
  const element = h("div", {}, parts.map((one) => one.element));

  function show(given) {
    settings = given;
    keys.forEach((name, n) => parts[n].show(inside(settings, name)));
    // What is being made comes first, unless it is a plain poster, whose tiles matter most.
    const [product, focused] = [parts[keys.indexOf("product")].element, document.activeElement];
    const follower = ["poster", undefined].includes(context.chosen(["product"])) ? parts[keys.indexOf("product") + 1] : parts[0];
    if (product.nextSibling === follower.element) return;
    follower.element.before(product);
    if (!element.contains(focused)) element.parentNode?.scrollTo(0, 0);
    if (product.contains(focused)) focused.focus();
  }

  function mark(error) {
    const faulty = `${(error?.setting ?? []).map(squash).join(".")}.`;
    for (const one of element.querySelectorAll(".field")) one.classList.toggle("faulty", faulty.startsWith(`${one.dataset.setting}.`) && !one.querySelector(".field"));
  }

  return { element, show, mark, handles: () => handlesOf(parts) };
}
