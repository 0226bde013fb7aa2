// The panel of chosen pieces. Each has a card with its picture and its count, where a count of null means any number.
import { h } from "../lib/dom.js";
import { clamp } from "../lib/maths.js";
import { rowsOfPiece } from "./catalogue.js";
import { LATTICES } from "./lattices.js";
import { makePieceLibrary } from "./library.js";
import { MAX_COPIES } from "./restore.js";
import { pieceThumbnail } from "./thumbnail.js";

/** Makes one piece's card. `addButton` gets the focus when the last card is removed. */
function makeCard(piece, { drawing, catalogue, pieceEditor, addButton }) {
  const { name } = piece;
  const { lattice } = drawing.get();
  const currentPiece = () => drawing.get().pieces.find((other) => other.name === name);

  const countInput = h("input", {
    type: "number",
    min: 1,
    max: MAX_COPIES,
    placeholder: "∞",
    "aria-label": `Count of ${name}`,
    oninput: applyTypedCount,
    onchange: settleCount,
  });
  const anyButton = h("button", { "aria-label": `Any number of ${name}`, onclick: toggleAny }, "any");
  const caption = [
    pieceThumbnail(LATTICES[lattice], rowsOfPiece(catalogue, lattice, piece)),
    h("span", { title: name }, name),
  ];
  const face = piece.shape
    ? h("button", { class: "face", "aria-label": `Edit ${name}`, onclick: edit }, caption)
    : h("div", { class: "face" }, caption);
  const element = h(
    "li",
    {},
    face,
    h("button", { class: "remove", "aria-label": `Remove ${name}`, onclick: remove }, "×"),
    h("div", { class: "count" }, countInput, anyButton),
  );

  function edit() {
    pieceEditor.openPiece(currentPiece());
  }

  function setCount(count, gesture) {
    const pieces = drawing.get().pieces.map((other) => (other.name === name ? { ...other, count } : other));
    drawing.change({ pieces }, gesture);
  }

  function toggleAny() {
    setCount(currentPiece().count ? null : 1);
  }

  /** Applies a count as it is typed, so that nothing waits for the box to lose the focus. */
  function applyTypedCount() {
    if (countInput.value !== "" && countInput.validity.valid) setCount(countInput.valueAsNumber, countInput);
  }

  function settleCount() {
    if (countInput.value !== "") setCount(clamp(Math.round(countInput.valueAsNumber), 1, MAX_COPIES), countInput);
    show();
  }

  function remove() {
    const neighbour = element.nextSibling ?? element.previousSibling;
    const nextFocus = neighbour?.querySelector(".remove") ?? addButton;
    nextFocus.focus();
    drawing.change({ pieces: drawing.get().pieces.filter((other) => other.name !== name) });
  }

  function show() {
    const { count } = currentPiece();
    countInput.value = count ?? "";
    anyButton.ariaPressed = count === null;
    element.classList.toggle("misfit", drawing.get().answer.reason?.facts?.piece === name);
  }

  return { element, show };
}

/** Makes the panel, with the dialogs that add pieces to it. */
export function makePiecesPanel(drawing, catalogue, pieceEditor) {
  const library = makePieceLibrary(drawing, catalogue);
  const list = h("ul", { class: "pieces", "aria-label": "Chosen pieces" });
  const emptyNote = h("p", { class: "quiet" }, "No pieces yet. Add standard ones, or draw your own.");
  const addButton = h("button", { onclick: library.open }, "Add pieces");
  const bulkButtons = h(
    "div",
    { class: "row bulk" },
    h("button", { onclick: () => setEveryCount(1) }, "One of each"),
    h("button", { onclick: () => setEveryCount(null) }, "Any of each"),
    h("button", { onclick: removeAll }, "Remove all"),
  );
  let cards = new Map();
  let shown = {};

  function setEveryCount(count) {
    drawing.change({ pieces: drawing.get().pieces.map((piece) => ({ ...piece, count })) });
  }

  function removeAll() {
    drawing.change({ pieces: [] });
    addButton.focus();
  }

  /** Brings the list up to date. A card stays in place while its count changes, so that the focus does too. */
  function show({ lattice, pieces, answer }) {
    if (pieces === shown.pieces && answer.reason === shown.reason) return;
    shown = { pieces, reason: answer.reason };

    const oldCards = cards;
    cards = new Map();
    for (const piece of pieces) {
      const key = `${lattice} ${piece.shape} ${piece.name}`;
      cards.set(key, oldCards.get(key) ?? makeCard(piece, { drawing, catalogue, pieceEditor, addButton }));
    }
    for (const [key, card] of oldCards) {
      if (!cards.has(key)) card.element.remove();
    }
    for (const [index, card] of [...cards.values()].entries()) {
      const occupant = list.children[index] ?? null;
      if (occupant !== card.element) list.insertBefore(card.element, occupant);
      card.show();
    }
    emptyNote.hidden = pieces.length > 0;
    bulkButtons.hidden = pieces.length === 0;
  }

  drawing.watch(show);
  return h(
    "section",
    { class: "panel tray", "aria-label": "Pieces" },
    h("h2", {}, "Pieces"),
    h("div", { class: "row even" }, addButton, h("button", { onclick: pieceEditor.openNew }, "Draw your own")),
    emptyNote,
    list,
    bulkButtons,
    library.element,
    pieceEditor.element,
  );
}
