// The panel of controls, built from the config's schema.
import { h } from "../lib/dom.js";
import { remembered } from "../lib/store.js";
import { control, isMapping, squash, titled, truth } from "./fields.js";

const variants = (schema) => schema.anyOf?.flatMap(variants) ?? [schema];
const forms = (schema) => variants(schema).filter((variant) => variant.properties);
const inside = (mapping, key) => Object.entries(mapping).find(([own]) => squash(own) === squash(key))?.[1] ?? null;

/** The key that a lone value stands for. A drawn mask is the only one that is not the first. */
function bareKey(form, value) {
  const isDrawing = Array.isArray(value) || /^[#.\s]+$/.test(value);
  return form.properties.cells && isDrawing ? "cells" : Object.keys(form.properties)[0];
}

const spelledOut = (form, value) => (isMapping(value) ? value : value == null || truth(value) ? {} : { [bareKey(form, value)]: value });

export function controls({ schema, palettes }, extras, change) {
  const element = h("div");
  const folds = remembered("design.folds", {});
  const sections = Object.entries(schema.properties).filter(([, section]) => forms(section).length);
  const built = new Map();

  function fold(path, heading, usual, ...children) {
    const name = path.join(".");
    const remember = () => folds.set({ ...(isMapping(folds.get()) && folds.get()), [name]: details.open });
    const details = h("details", { open: Boolean(folds.get()[name] ?? usual), ontoggle: remember }, h("summary", {}, heading), children);
    return details;
  }

  function field(path, own, bare = () => null, label = titled(path.at(-1))) {
    const id = `design-${path.join("-")}`;
    const set = (value, isYaml = false) => change({ setting: path, value, is_yaml: isYaml, bare: bare() });
    const made = control(id, path.at(-1), own, palettes, set);
    const about = own.description?.replaceAll("`", "");
    const clear = h("button", { class: "clear", "aria-label": `Clear ${path.join(" ").replaceAll("_", " ")}`, title: "Back to the default" }, "×");
    const row = h("div", { class: made.wide ? "field wide" : "field", "data-setting": path.map(squash).join(".") },
      h("label", { for: id, id: `${id}-label`, title: about }, label), h("div", { class: "inputs" }, made.element), clear,
      about && h("p", { class: "about quiet", id: `${id}-about` }, about));
    clear.onclick = () => (row.querySelector(".inputs :is(input, select, textarea, button)").focus(), set(null));
    if (about) row.querySelector(`#${id}`)?.setAttribute("aria-describedby", `${id}-about`);
    return { element: row, show: (value) => (made.show(value), row.classList.toggle("given", value != null)) };
  }

  function fields(path, form) {
    let held = null;
    const bare = () => (held == null || isMapping(held) ? null : bareKey(form, held));
    const parts = Object.entries(form.properties).map(([key, own]) =>
      [key, forms(own).length ? group([...path, key], own) : field([...path, key], own, bare)]);
    const show = (value) => parts.forEach(([key, part]) => part.show(inside(spelledOut(form, (held = value)), key)));
    return { element: parts.map(([, part]) => part.element), show };
  }

  function group(path, own) {
    const inner = fields(path, forms(own)[0]);
    const switched = own.anyOf && !forms(own)[0].properties.cells && !forms(own)[0].properties.colour;
    const whole = switched && field(path, { type: "boolean", default: false, description: own.description }, undefined, `Use ${path.at(-1)}`);
    const details = fold(path, titled(path.at(-1)), false, whole?.element, inner.element);
    function show(value) {
      inner.show(value);
      if (whole) whole.show(value == null ? null : (truth(value) ?? "true"));
      details.classList.toggle("given", value != null);
    }
    return { element: details, show };
  }

  /** A section whose first key picks an entry shows that entry's options. */
  function formOf(section, value, chosen) {
    const all = forms(section);
    const key = Object.keys(all[0].properties)[0];
    const named = inside(spelledOut(all[0], value), key) ?? chosen;
    if (all.length === 1) return { form: all[0], named };
    const entry = all.find((form) => squash(form.title) === squash(named));
    const picker = { enum: all.map((form) => form.title), description: entry?.description ?? section.description };
    return { form: { properties: { ...entry?.properties, [key]: picker } }, named, entry: entry?.title };
  }

  for (const [name, section] of sections) {
    const [body, note] = [h("div"), h("span", { class: "quiet" })];
    const heading = [h("h3", { title: section.description }, titled(name)), note];
    element.append(fold([name], heading, ["tileset", "grid", "style"].includes(name), extras[name], body));
    built.set(name, { body, note });
  }

  function show(settings, chosen) {
    for (const [name, section] of sections) {
      const [part, value] = [built.get(name), inside(settings, name)];
      const { form, named, entry } = formOf(section, value, chosen[name]);
      if (!part.fields || part.entry !== entry) {
        const focused = part.body.contains(document.activeElement) && document.activeElement.id;
        Object.assign(part, { entry, fields: fields([name], form) });
        part.body.replaceChildren(...part.fields.element);
        if (focused) document.getElementById(focused)?.focus();
      }
      part.fields.show(value);
      part.note.textContent = named == null || name === "grid" ? "" : [named].flat().join(", ");
    }
  }

  function mark(error) {
    const setting = `${(error?.setting ?? []).map(squash).join(".")}.`;
    for (const row of element.querySelectorAll(".field")) row.classList.toggle("faulty", setting.startsWith(`${row.dataset.setting}.`));
  }

  return { element, show, mark };
}
