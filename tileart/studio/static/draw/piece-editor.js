// The dialog in which a piece of the user's own is drawn and named.
//
// An unfinished piece is a sketch, `{rows, name}`. The drawing keeps the sketch of a new piece for later, and the tab
// keeps whichever is open, so that a reload loses nothing.
import { h } from "../lib/dom.js";
import { historyShortcut } from "../lib/input.js";
import { tabValue } from "../lib/store.js";
import { makePaintBoard } from "./board.js";
import { areaOf, centreRows, isConnected, isRows, trimRows } from "./cells.js";
import { isSame } from "./drawing.js";
import { makeHistoryButtons, openHistory } from "./history.js";
import { LATTICES } from "./lattices.js";
import { isSketch } from "./restore.js";

const LONGEST_NAME = 40;

/** Reduces a name to what tells it from others in a config: no case, spaces, dashes or invisible characters. */
function normaliseName(name) {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_\-\p{C}]/gu, "");
}

function standardNames({ families, shapes }) {
  const familyNames = Object.keys(families).flatMap((family) => [family, `one-sided-${family}`]);
  return [...familyNames, ...shapes.keys()];
}

/** Makes the dialog, which `openNew()` or `openPiece(piece)` shows. */
export function makePieceEditor(drawing, catalogue) {
  const openSketch = tabValue("draw.editor");
  const history = openHistory("draw.editor.history");
  let rows = [];
  /** The name of the piece that is being changed, or null for a new piece. */
  let editing = null;

  const board = makePaintBoard("Piece", paint);
  const historyButtons = makeHistoryButtons({ undo, redo, canUndo: history.canUndo, canRedo: history.canRedo });
  const nameInput = h("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    oninput: () => edit(rows),
    onkeydown: keepOnEnter,
  });
  const errorLine = h("p", { class: "message error", role: "alert", hidden: true });
  const closeButton = h("button", { onclick: close });
  const element = h(
    "dialog",
    { class: "own", "aria-label": "Your own piece", oncancel: close, onkeydown: handleShortcut },
    h("h2", {}, "Your own piece"),
    board.element,
    h("div", { class: "row even" }, h("button", { onclick: clear }, "Clear"), historyButtons.elements),
    h("label", {}, "Name", nameInput),
    errorLine,
    h("div", { class: "row end" }, closeButton, h("button", { class: "primary", onclick: keepPiece }, "Keep piece")),
  );

  const lattice = () => LATTICES[drawing.get().lattice];
  const pieceNamed = (name) => drawing.get().pieces.find((piece) => piece.name === name);

  function show(newRows) {
    rows = newRows;
    board.show(lattice(), rows);
    historyButtons.show();
    errorLine.hidden = true;
    openSketch.set({ rows, name: nameInput.value, editing });
  }

  function keepSketch(sketch) {
    const current = drawing.get();
    drawing.amend({ sketches: { ...current.sketches, [current.lattice]: sketch } });
  }

  function edit(newRows) {
    show(newRows);
    if (editing === null) keepSketch({ rows, name: nameInput.value });
  }

  /** Changes the cells, as a step for Undo. One `stroke` is one step. */
  function paint(newRows, stroke) {
    if (isSame(newRows, rows)) return;
    history.record({ rows }, { rows: newRows }, stroke);
    edit(newRows);
  }

  function clear() {
    paint(rows.map((row) => row.replaceAll("#", ".")));
  }

  function applyHistoryStep(changes) {
    // The step may have come from storage, so it is checked.
    if (isRows(changes?.rows)) edit(changes.rows);
  }

  function undo() {
    applyHistoryStep(history.back({ rows }));
  }

  function redo() {
    applyHistoryStep(history.forward({ rows }));
  }

  function handleShortcut(event) {
    const shortcut = historyShortcut(event);
    // The name's box has the browser's own Undo.
    if (!shortcut || event.target === nameInput) return;
    event.preventDefault();
    if (shortcut === "undo") undo();
    else redo();
  }

  /** Says why the sketch cannot be a piece, or gives "" if it can. */
  function findFault() {
    if (areaOf(rows) === 0) return "The piece has no cells. Paint some.";
    if (!isConnected(lattice(), rows)) return "The piece falls into parts. Join its cells side to side.";
    const name = normaliseName(nameInput.value);
    if (!name) return "The piece has no name. Give it one.";

    const current = drawing.get();
    const otherNames = current.pieces.map((piece) => piece.name).filter((other) => other !== editing);
    const takenNames = [...standardNames(catalogue[current.lattice]), ...otherNames].map(normaliseName);
    return takenNames.includes(name) ? "Another piece has that name. Choose a new one." : "";
  }

  function keepPiece() {
    const fault = findFault();
    errorLine.textContent = fault;
    errorLine.hidden = !fault;
    if (fault) return;

    const { pieces } = drawing.get();
    const oldPiece = pieceNamed(editing);
    const newPiece = {
      name: nameInput.value.trim(),
      count: oldPiece ? oldPiece.count : 1,
      shape: trimRows(lattice(), rows).join("/"),
    };
    if (oldPiece) {
      drawing.change({ pieces: pieces.map((piece) => (piece === oldPiece ? newPiece : piece)) });
    } else {
      drawing.change({ pieces: [newPiece, ...pieces] });
      keepSketch(null);
    }
    close();
  }

  function keepOnEnter(event) {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the key would press the button that gets the focus back
    keepPiece();
  }

  function close() {
    openSketch.set(null);
    history.clear();
    element.close();
  }

  function open(sketch, pieceName = null) {
    editing = pieceName;
    nameInput.value = sketch.name;
    closeButton.textContent = editing === null ? "Close" : "Cancel";
    const { sketchpad } = lattice();
    show(centreRows(lattice(), sketch.rows, sketchpad.columns, sketchpad.rows));
    element.showModal();
  }

  function blankSketch() {
    let number = 1;
    while (pieceNamed(`mine${number}`)) number += 1;
    return { rows: ["."], name: `mine${number}` };
  }

  function openNew() {
    const current = drawing.get();
    const sketch = current.sketches[current.lattice];
    open(isSketch(sketch) ? sketch : blankSketch());
  }

  function openPiece(piece) {
    open({ rows: piece.shape.split("/"), name: piece.name }, piece.name);
  }

  /** Opens the dialog as it was before a reload, if it was open. */
  function reopen() {
    const sketch = openSketch.get();
    if (isSketch(sketch)) open(sketch, pieceNamed(sketch.editing)?.name);
  }

  return { element, openNew, openPiece, reopen };
}
