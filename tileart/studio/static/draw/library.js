// The dialog in which standard pieces are chosen by their pictures.
import { h, sentence } from "../lib/dom.js";
import { thumbnail } from "./board.js";

export function library(drawing, families) {
  const options = Object.keys(families).map((name, place) =>
    h("option", { value: name, selected: name === "pentominoes" }, sentence(name).replace(".", ` (${place + 1})`)),
  );
  const family = h("select", { onchange: list }, options);
  const mirrors = h("input", { type: "checkbox", onchange: list });
  const shelf = h("div", { class: "shelf" });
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
      return h("button", { value: piece.name, onclick }, thumbnail(piece.shape.split("/")), piece.name);
    };
    shelf.replaceChildren(...shown().map(button));
    all.textContent = `Add all ${shown().length}`;
    mark();
  }

  function mark() {
    const had = chosen();
    for (const button of shelf.children) button.ariaPressed = had.has(button.value);
    total.textContent = `${had.size} chosen in all`;
  }

  const element = h(
    "dialog",
    { class: "library", "aria-label": "Standard pieces" },
    h("h2", {}, "Standard pieces"),
    h("div", { class: "row spread" }, h("label", {}, "Family", family), h("label", {}, mirrors, "Mirror images too")),
    shelf,
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row" }, all, none, total),
      h("button", { class: "primary", onclick: () => element.close() }, "Done"),
    ),
  );
  list();
  drawing.watch(mark);
  return element;
}
