// A palette: one of ours, chosen by picture, or the user's own colours.
import { h } from "../../lib/dom.js";
import { squash } from "../values.js";
import { picker } from "./picker.js";
import { hex } from "./simple.js";

function stripes(colours) {
  const element = h("span", { class: "stripes" }, colours.map(() => h("i")));
  colours.forEach((colour, n) => (element.children[n].style.background = colour));
  return element;
}

export function palette(place) {
  const { set, path, context: { catalogue: { palettes } } } = place;
  const choices = Object.entries(palettes).map(([name, colours]) => ({ name, badge: () => stripes(colours) }));
  const named = picker(place, choices, { isTried: path.at(-2) === "style" });
  const coloursOf = (value) => (Array.isArray(value) ? value : Object.hasOwn(palettes, squash(value)) ? palettes[squash(value)] : []);
  const wells = h("span", { class: "wells" });
  const more = h("button", { "aria-label": "Add a colour", title: "Add a colour", onclick: () => set((old) => [...coloursOf(old), "#808080"]) }, "+");
  const fewer = h("button", { "aria-label": "Remove the last colour", title: "Remove the last colour", onclick: () => set((old) => coloursOf(old).slice(0, -1)) }, "−");
  const own = h("div", { class: "wells" }, wells, more, fewer);

  function well(n) {
    const element = h("input", { type: "color", "aria-label": n ? `Colour ${n}` : "Background" });
    element.onchange = ({ target: { value } }) => set((old) => coloursOf(old).with(n, value));
    return element;
  }

  function show(value) {
    const colours = coloursOf(value);
    named.show(value);
    if (wells.children.length !== colours.length) wells.replaceChildren(...colours.map((_, n) => well(n)));
    colours.forEach((colour, n) => (wells.children[n].value = hex(colour)));
    [own.hidden, fewer.disabled] = [!colours.length, colours.length <= 2];
  }
  return { element: h("div", { class: "stack" }, named.element, own), show };
}
