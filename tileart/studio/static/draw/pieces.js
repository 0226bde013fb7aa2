// The chosen pieces, each with its count.
import { h } from "../lib/dom.js";
import { rowsOf } from "./catalogue.js";
import { LATTICES } from "./lattices.js";
import { library } from "./library.js";
import { MAX_COPIES } from "./restore.js";
import { pieceThumbnail } from "./thumbnail.js";

export function piecesPanel(drawing, catalogue, own) {
  const standard = library(drawing, catalogue);
  const list = h("ul", { class: "pieces", "aria-label": "Chosen pieces" });
  const empty = h("p", { class: "quiet" }, "No pieces yet. Add standard ones, or draw your own.");
  const add = h("button", { onclick: standard.open }, "Add pieces");
  const update = (change, gesture) => drawing.change({ pieces: drawing.get().pieces.flatMap(change) }, gesture);
  const setAll = (count) => update((piece) => ({ ...piece, count }));
  const bulk = h(
    "div",
    { class: "row bulk" },
    h("button", { onclick: () => setAll(1) }, "One of each"),
    h("button", { onclick: () => setAll(null) }, "Any of each"),
    h("button", { onclick: () => (update(() => []), add.focus()) }, "Remove all"),
  );

  function card(lattice, piece) {
    const { name } = piece;
    const current = () => drawing.get().pieces.find((other) => other.name === name);
    const setCount = (count, gesture) => update((other) => (other.name === name ? { ...other, count } : other), gesture);
    const count = h("input", { type: "number", min: 1, max: MAX_COPIES, placeholder: "∞", "aria-label": `Count of ${name}` });
    const any = h("button", { "aria-label": `Any number of ${name}`, onclick: () => setCount(current().count ? null : 1) }, "any");

    function show() {
      count.value = current().count ?? "";
      any.ariaPressed = current().count === null;
      element.classList.toggle("misfit", drawing.get().answer.reason?.facts?.piece === name);
    }

    function remove() {
      ((element.nextSibling ?? element.previousSibling)?.querySelector(".remove") ?? add).focus();
      update((other) => (other.name === name ? [] : other));
    }

    // A count applies as it is typed, so that nothing waits for the field to lose the focus.
    count.addEventListener("input", () => count.value !== "" && count.validity.valid && setCount(count.valueAsNumber, count));
    count.addEventListener("change", () => {
      if (count.value !== "") setCount(Math.max(1, Math.min(Math.round(count.valueAsNumber), MAX_COPIES)), count);
      show();
    });
    const face = [pieceThumbnail(LATTICES[lattice], rowsOf(catalogue, lattice, piece)), h("span", { title: name }, name)];
    const element = h(
      "li",
      {},
      piece.shape
        ? h("button", { class: "face", "aria-label": `Edit ${name}`, onclick: () => own.openPiece(current()) }, face)
        : h("div", { class: "face" }, face),
      h("button", { class: "remove", "aria-label": `Remove ${name}`, onclick: remove }, "×"),
      h("div", { class: "count" }, count, any),
    );
    return { element, show };
  }

  // Cards stay in place while their counts change, so that the focus does too.
  let [cards, listed] = [new Map(), {}];
  drawing.watch(({ lattice, pieces, answer: { reason } }) => {
    if (pieces === listed.pieces && reason === listed.reason) return;
    listed = { pieces, reason };
    const before = cards;
    const key = (piece) => `${lattice} ${piece.shape} ${piece.name}`;
    cards = new Map(pieces.map((piece) => [key(piece), before.get(key(piece)) ?? card(lattice, piece)]));
    for (const [name, { element }] of before) if (!cards.has(name)) element.remove();
    [...cards.values()].forEach(({ element, show }, place) => {
      if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
      show();
    });
    empty.hidden = pieces.length > 0;
    bulk.hidden = !empty.hidden;
  });

  return h(
    "section",
    { class: "panel tray", "aria-label": "Pieces" },
    h("h2", {}, "Pieces"),
    h("div", { class: "row even" }, add, h("button", { onclick: own.openNew }, "Draw your own")),
    empty,
    list,
    bulk,
    standard.element,
    own.element,
  );
}
