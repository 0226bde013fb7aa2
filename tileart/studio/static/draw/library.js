// The dialog in which standard pieces are chosen by their pictures.
import { h, sentence } from "../lib/dom.js";
import { LATTICES } from "./lattices.js";
import { pieceThumbnail } from "./thumbnail.js";

export function library(drawing, catalogue) {
  let [lattice, families] = [null, {}];
  const family = h("select", { onchange: list });
  const mirrors = h("input", { type: "checkbox", onchange: list });
  const choices = h("div", { class: "choices" });
  const shown = () => families[family.value].filter((piece) => mirrors.checked || !piece.mirror);
  const chosen = () => new Set(drawing.get().pieces.map((piece) => piece.name));
  const all = h("button", { onclick: () => add(shown()) });
  const none = h("button", { onclick: () => remove(families[family.value]) }, "Remove these");
  const total = h("span", { class: "quiet", role: "status" });

  function add(wanted) {
    const had = chosen();
    const fresh = wanted.filter(({ name }) => !had.has(name)).map(({ name }) => ({ name, count: 1 }));
    drawing.change({ pieces: [...drawing.get().pieces, ...fresh] });
  }

  function remove(unwanted) {
    const names = new Set(unwanted.map((piece) => piece.name));
    drawing.change({ pieces: drawing.get().pieces.filter((piece) => !names.has(piece.name)) });
  }

  function list() {
    const button = (piece) => {
      const onclick = () => (chosen().has(piece.name) ? remove : add)([piece]);
      return h("button", { value: piece.name, onclick }, pieceThumbnail(lattice, piece.shape.split("/")), piece.name);
    };
    choices.replaceChildren(...shown().map(button));
    all.textContent = `Add all ${shown().length}`;
    mark();
  }

  function mark() {
    const had = chosen();
    for (const button of choices.children) button.ariaPressed = had.has(button.value);
    total.textContent = `${had.size} chosen in all`;
  }

  const element = h(
    "dialog",
    { class: "library", "aria-label": "Standard pieces" },
    h("h2", {}, "Standard pieces"),
    h("div", { class: "row spread" }, h("label", {}, "Family", family), h("label", {}, mirrors, "Mirror images too")),
    choices,
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row" }, all, none, total),
      h("button", { class: "primary", onclick: () => element.close() }, "Done"),
    ),
  );

  function open() {
    const name = drawing.get().lattice;
    if (lattice !== LATTICES[name]) {
      [lattice, families] = [LATTICES[name], catalogue[name].families];
      const option = (value, place) => h("option", { value }, sentence(value).replace(".", ` (${place + 1})`));
      family.replaceChildren(...Object.keys(families).map(option));
      family.value = lattice.usualFamily;
    }
    list();
    element.showModal();
  }

  drawing.watch(() => element.open && mark());
  return { element, open };
}
