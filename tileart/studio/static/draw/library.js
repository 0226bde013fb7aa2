// The dialog in which standard pieces are chosen by their pictures, one family at a time.
import { h } from "../lib/dom.js";
import { capitalise } from "../lib/words.js";
import { LATTICES } from "./lattices.js";
import { pieceThumbnail } from "./thumbnail.js";

/** Makes the dialog. A click on a piece adds it to the drawing, or removes it, at once. */
export function makePieceLibrary(drawing, catalogue) {
  let lattice = null;
  let families = {};
  const familyMenu = h("select", { onchange: showFamily });
  const mirrorsBox = h("input", { type: "checkbox", onchange: showFamily });
  const choices = h("div", { class: "choices" });
  const addAll = h("button", { onclick: () => add(listedPieces()) });
  const removeAll = h("button", { onclick: () => remove(families[familyMenu.value]) }, "Remove these");
  const total = h("span", { class: "quiet", role: "status" });
  const element = h(
    "dialog",
    { class: "library", "aria-label": "Standard pieces" },
    h("h2", {}, "Standard pieces"),
    h(
      "div",
      { class: "row spread" },
      h("label", {}, "Family", familyMenu),
      h("label", {}, mirrorsBox, "Mirror images too"),
    ),
    choices,
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row" }, addAll, removeAll, total),
      h("button", { class: "primary", onclick: () => element.close() }, "Done"),
    ),
  );

  function listedPieces() {
    return families[familyMenu.value].filter((piece) => mirrorsBox.checked || !piece.mirror);
  }

  function chosenNames() {
    return new Set(drawing.get().pieces.map((piece) => piece.name));
  }

  function add(pieces) {
    const chosen = chosenNames();
    const newPieces = pieces.filter(({ name }) => !chosen.has(name)).map(({ name }) => ({ name, count: 1 }));
    drawing.change({ pieces: [...drawing.get().pieces, ...newPieces] });
  }

  function remove(pieces) {
    const names = new Set(pieces.map((piece) => piece.name));
    drawing.change({ pieces: drawing.get().pieces.filter((piece) => !names.has(piece.name)) });
  }

  function toggle(piece) {
    if (chosenNames().has(piece.name)) remove([piece]);
    else add([piece]);
  }

  function makeButton(piece) {
    const thumbnail = pieceThumbnail(lattice, piece.shape.split("/"));
    return h("button", { value: piece.name, onclick: () => toggle(piece) }, thumbnail, piece.name);
  }

  function showFamily() {
    const pieces = listedPieces();
    choices.replaceChildren(...pieces.map(makeButton));
    addAll.textContent = `Add all ${pieces.length}`;
    markChosen();
  }

  function markChosen() {
    const chosen = chosenNames();
    for (const button of choices.children) button.ariaPressed = chosen.has(button.value);
    total.textContent = `${chosen.size} chosen in all`;
  }

  function useLattice(name) {
    lattice = LATTICES[name];
    families = catalogue[name].families;
    // The families are in order of size, from one cell up.
    const makeOption = (family, index) => h("option", { value: family }, `${capitalise(family)} (${index + 1})`);
    familyMenu.replaceChildren(...Object.keys(families).map(makeOption));
    familyMenu.value = lattice.usualFamily;
  }

  function open() {
    const name = drawing.get().lattice;
    if (lattice !== LATTICES[name]) useLattice(name);
    showFamily();
    element.showModal();
  }

  drawing.watch(() => {
    if (element.open) markChosen();
  });
  return { element, open };
}
