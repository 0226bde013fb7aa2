// The chosen pieces, each with its count.
import { h } from "../lib/dom.js";
import { thumbnail } from "./board.js";
import { MAX_COPIES } from "./drawing.js";
import { library } from "./library.js";
import { ownPieceEditor } from "./own.js";

export function piecesPanel(drawing, families, rowsOf) {
  const standard = library(drawing, families);
  const own = ownPieceEditor(drawing, families);
  const list = h("ul", { class: "pieces", "aria-label": "Chosen pieces" });
  const empty = h("p", { class: "quiet" }, "No pieces yet. Add standard ones, or draw your own.");
  const add = h("button", { onclick: () => standard.showModal() }, "Add pieces");
  const update = (change) => drawing.change({ pieces: drawing.get().pieces.flatMap(change) });
  const setAll = (count) => update((piece) => ({ ...piece, count }));
  const bulk = h(
    "div",
    { class: "row bulk" },
    h("button", { onclick: () => setAll(1) }, "One of each"),
    h("button", { onclick: () => setAll(null) }, "Any of each"),
    h("button", { onclick: () => (update(() => []), add.focus()) }, "Remove all"),
  );

  function card(piece) {
    const { name } = piece;
    const current = () => drawing.get().pieces.find((other) => other.name === name);
    const setCount = (count) => update((other) => (other.name === name ? { ...other, count } : other));
    const count = h("input", { type: "number", min: 1, max: MAX_COPIES, placeholder: "∞", "aria-label": `Count of ${name}` });
    const any = h("button", { "aria-label": `Any number of ${name}`, onclick: () => setCount(current().count ? null : 1) }, "any");

    function show() {
      count.value = current().count ?? "";
      any.ariaPressed = current().count === null;
    }

    function remove() {
      ((element.nextSibling ?? element.previousSibling)?.querySelector(".remove") ?? add).focus();
      update((other) => (other.name === name ? [] : other));
    }

    count.addEventListener("change", () => {
      if (count.value !== "") setCount(Math.max(1, Math.min(Math.round(count.valueAsNumber), MAX_COPIES)));
      show();
    });
    const face = [thumbnail(rowsOf(piece)), h("span", { title: name }, name)];
    const element = h(
      "li",
      {},
      piece.shape
        ? h("button", { class: "face", "aria-label": `Edit ${name}`, onclick: () => own.open(current()) }, face)
        : h("div", { class: "face" }, face),
      h("button", { class: "remove", "aria-label": `Remove ${name}`, onclick: remove }, "×"),
      h("div", { class: "count" }, count, any),
    );
    return { element, show };
  }

  // Cards stay in place while their counts change, so that the focus does too.
  let [cards, listed] = [new Map(), null];
  drawing.watch(({ pieces }) => {
    if (pieces === listed) return;
    listed = pieces;
    const before = cards;
    const key = (piece) => `${piece.shape} ${piece.name}`;
    cards = new Map(pieces.map((piece) => [key(piece), before.get(key(piece)) ?? card(piece)]));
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
    h("div", { class: "row even" }, add, h("button", { onclick: () => own.open() }, "Draw your own")),
    empty,
    list,
    bulk,
    standard,
    own.element,
  );
}
