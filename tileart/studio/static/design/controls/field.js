// A field, or several that are multiplied. Their centres, sizes and directions can also be dragged on the picture.
import { h } from "../../lib/dom.js";
import { fieldHandles } from "../handles.js";
import { applied, inside, isDrawing, isMapping, squash, titled, withKeys } from "../values.js";
import { row, within } from "./row.js";

const SOURCES = { image: "Picture", text: "Words", shape: "Shape", cells: "Drawn" };
const WRAPPERS = ["mask", "field", "type", "name"];
const FIRST_VALUES = { text: "Aa", shape: "circle", cells: ".##.\n####\n.##.\n" };
const FINER = ["crop", "levels", "gamma", "range", "colours"];

function factor(place, controlFor) {
  const { properties, own_keys: ownKeys } = place.context.catalogue.field;
  const kinds = properties.kind.enum;
  const special = Object.values(ownKeys).flat();

  /** `radial`, `heart`, `face.jpg` and `{radial: {radius: 1}}`, as keys and values. */
  function spelledOut(value) {
    if (value == null) return {};
    if (!isMapping(value)) return { [isDrawing(value) ? "cells" : String(value).includes(".") ? "image" : kinds.includes(squash(value)) ? "kind" : "shape"]: value };
    const parts = Object.entries(value).map(([key, inner]) =>
      kinds.includes(squash(key)) ? { kind: key, ...(isMapping(inner) && inner) } : WRAPPERS.includes(squash(key)) ? spelledOut(inner) : { [key]: inner });
    return Object.assign({}, ...parts);
  }
  const sourceOf = (whole) => (inside(whole, "kind") ? squash(inside(whole, "kind")) : Object.keys(SOURCES).find((key) => inside(whole, key) != null));

  function applies(key, source) {
    if (key === "kind" || key in SOURCES) return key === (kinds.includes(source) ? "kind" : source);
    return key === "font" ? source === "text" : !special.includes(key) || (ownKeys[source] ?? ownKeys.mask).includes(key);
  }

  /** Only what the source has a use for, and just its name if that says all. */
  function tidied(whole, changed) {
    const source = changed in SOURCES && inside(whole, changed) != null ? changed : sourceOf(whole);
    if (!source) return null;
    const kept = withKeys(whole, Object.fromEntries(Object.keys(properties).filter((key) => !applies(key, source)).map((key) => [key, null])));
    const [first, ...rest] = Object.values(kept);
    return !rest.length && ["kind", "shape"].some((key) => key in kept) ? first : kept;
  }

  function choose() {
    const source = menu.value;
    asked = source === "image" ? source : null;
    if (source === "image") return arrange();
    const changes = kinds.includes(source) ? { kind: source } : { [source]: FIRST_VALUES[source] };
    place.set((old) => (source ? tidied(withKeys(spelledOut(old), changes), source) : null));
  }

  const menu = h("select", { id: place.id, "aria-label": place.label, onchange: choose }, h("option", { value: "" }, "None"),
    kinds.map((kind) => h("option", { value: kind }, titled(kind))), Object.entries(SOURCES).map(([key, label]) => h("option", { value: key }, label)));
  const rows = Object.entries(properties).filter(([key]) => key !== "kind").map(([key, schema]) => {
    const own = within(place, key, schema, spelledOut, tidied);
    return [key, row(own, controlFor(own), SOURCES[key])];
  });
  const elements = (wanted) => rows.filter(([key]) => FINER.includes(key) === wanted).map(([, part]) => part.element);
  const finer = h("details", {}, h("summary", {}, "Tones"), elements(true));
  let [held, asked] = [{}, null];

  function arrange() {
    const source = sourceOf(held);
    const awaitsFile = asked && asked !== source;
    menu.value = asked ?? source ?? "";
    menu.classList.toggle("unset", !source);
    for (const [key, part] of rows) part.element.hidden = awaitsFile ? key !== asked : !source || !applies(key, source);
    finer.hidden = awaitsFile || !source;
  }

  function show(value) {
    if (sourceOf(spelledOut(value)) !== sourceOf(held)) asked = null;
    held = spelledOut(value);
    for (const [key, part] of rows) part.show(inside(held, key));
    arrange();
  }
  const handles = () => fieldHandles(place, sourceOf(held), held, (changes) => place.set((old) => tidied(withKeys(spelledOut(old), changes))));
  return { element: h("div", { class: "stack" }, menu, elements(false), finer), show, handles };
}

export function field(place, controlFor) {
  const listed = (value) => (Array.isArray(value) ? value : [value]);
  const unlisted = (factors) => (factors.length > 1 ? factors : (factors[0] ?? null));
  const made = (n) => factor({
    ...place, id: n ? `${place.id}-${n}` : place.id, label: n ? `Multiplied by field ${n + 1}` : null,
    set: (change) => place.set((old) => unlisted(listed(old).with(n, applied(change, listed(old)[n])).filter((one) => one != null))),
  }, controlFor);
  const body = h("div", { class: "stack factors" });
  const more = h("button", { class: "plain", onclick: () => place.set((old) => [...listed(old), "noise"]) }, "Multiply by another field");
  const factors = [];

  function show(value) {
    const values = listed(value);
    while (factors.length > Math.max(values.length, 1)) factors.pop().element.remove();
    while (factors.length < values.length) body.append(factors[factors.push(made(factors.length)) - 1].element);
    factors.forEach((one, n) => one.show(values[n]));
    more.hidden = value == null;
    body.closest(".field")?.classList.toggle("wide", value != null || factors[0]?.element.querySelector("select").value !== "");
  }
  body.addEventListener("change", () => body.closest(".field").classList.add("wide"));
  return { element: h("div", { class: "stack" }, body, more), show, handles: () => factors.flatMap((one) => one.handles()) };
}
