// A mask: a named shape, a picture, words or a drawing, and never two of these at once.
import { h } from "../../lib/dom.js";
import { inside, isDrawing, isMapping, squash, withKeys } from "../values.js";
import { row, within } from "./row.js";

const SOURCES = { shape: "Shape", image: "Picture", text: "Words", cells: "Drawn" };

export function mask(place, form, controlFor) {
  function spelledOut(value) {
    if (isMapping(value) || value == null) return value ?? {};
    return { [form.properties.shape.enum.includes(squash(value)) ? "shape" : isDrawing(value) ? "cells" : "image"]: value };
  }
  const sourceOf = (whole) => Object.keys(SOURCES).find((key) => inside(whole, key) != null);

  /** The source that was just set takes the place of the others. */
  function tidied(whole, changed) {
    const source = changed in SOURCES && inside(whole, changed) != null ? changed : sourceOf(whole);
    if (!source) return null;
    const others = Object.keys(SOURCES).filter((key) => key !== source);
    const kept = withKeys(whole, Object.fromEntries([...others, ...(source === "text" ? [] : ["font"])].map((key) => [key, null])));
    const value = inside(kept, source);
    return Object.keys(kept).length === 1 && source in spelledOut(value) && source !== "text" ? value : kept;
  }

  const rows = Object.entries(form.properties).map(([key, schema]) => {
    const own = within(place, key, key === "shape" ? { ...schema, blank: "None" } : schema, spelledOut, tidied);
    return [key, row(own, controlFor(own), SOURCES[key])];
  });
  const tabs = Object.entries(SOURCES).map(([key, label]) => h("button", { onclick: () => ((asked = key), arrange()) }, label));
  let [held, asked] = [{}, null];

  function arrange() {
    const [source, open] = [sourceOf(held), asked ?? sourceOf(held)];
    Object.keys(SOURCES).forEach((key, n) => (tabs[n].ariaPressed = key === open));
    for (const [key, part] of rows) part.element.hidden = key in SOURCES ? key !== open : !source || source !== open || (key === "font" && open !== "text");
  }

  function show(value) {
    if (sourceOf(spelledOut(value)) !== sourceOf(held)) asked = null;
    held = spelledOut(value);
    for (const [key, part] of rows) part.show(inside(held, key));
    arrange();
  }
  const sources = h("div", { class: "chips even", role: "group", "aria-labelledby": `${place.id}-label` }, tabs);
  const order = ([key]) => (key in SOURCES ? 0 : 1);
  return { element: h("div", { class: "stack" }, sources, rows.toSorted((a, b) => order(a) - order(b)).map(([, part]) => part.element)), show, wide: true };
}
