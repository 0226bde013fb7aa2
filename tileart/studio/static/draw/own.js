// The dialog in which a piece of the user's own is drawn and named.
import { h } from "../lib/dom.js";
import { inThisTab } from "../lib/store.js";
import { paintBoard } from "./board.js";
import { area, centred, isJoined, trimmed } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { isSketch } from "./restore.js";

const squash = (name) => name.normalize().toLowerCase().replace(/[\s_\-\p{C}]/gu, "");

function standardNames({ families, shapes }) {
  return [...Object.keys(families).flatMap((family) => [family, `one-sided-${family}`]), ...shapes.keys()];
}

/** A sketch is `{rows, name}`. The drawing keeps that of a new piece, and the tab keeps whichever is open. */
export function ownPieceEditor(drawing, catalogue) {
  const opened = inThisTab("draw.editor");
  const board = paintBoard("Piece", edit);
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off", oninput: () => edit(rows) });
  const trouble = h("p", { class: "message error", role: "alert", hidden: true });
  const leave = h("button", { onclick: close });
  const lattice = () => LATTICES[drawing.get().lattice];
  const pieceNamed = (wanted) => drawing.get().pieces.find((piece) => piece.name === wanted);
  let [rows, editing] = [[], null];

  function show(shown) {
    board.show(lattice(), (rows = shown));
    trouble.hidden = true;
    opened.set({ rows, name: name.value, editing });
  }

  function keepSketch(sketch) {
    const now = drawing.get();
    drawing.amend({ sketches: { ...now.sketches, [now.lattice]: sketch } });
  }

  function edit(edited) {
    show(edited);
    if (editing === null) keepSketch({ rows, name: name.value });
  }

  function fault() {
    const others = drawing.get().pieces.map((piece) => piece.name).filter((other) => other !== editing);
    const taken = [...standardNames(catalogue[drawing.get().lattice]), ...others].map(squash);
    if (!area(rows)) return "The piece has no cells. Paint some.";
    if (!isJoined(lattice(), rows)) return "The piece falls into parts. Join its cells side to side.";
    if (!squash(name.value)) return "The piece has no name. Give it one.";
    return taken.includes(squash(name.value)) ? "Another piece has that name. Choose a new one." : "";
  }

  function keep() {
    trouble.textContent = fault();
    trouble.hidden = !trouble.textContent;
    if (!trouble.hidden) return;
    const [{ pieces }, before] = [drawing.get(), pieceNamed(editing)];
    const piece = { name: name.value.trim(), count: before ? before.count : 1, shape: trimmed(lattice(), rows).join("/") };
    drawing.change({ pieces: before ? pieces.map((old) => (old === before ? piece : old)) : [piece, ...pieces] });
    if (!before) keepSketch(null);
    close();
  }

  function close() {
    opened.set(null);
    element.close();
  }

  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the key would press the button that gets the focus back
    keep();
  });
  const element = h(
    "dialog",
    { class: "own", "aria-label": "Your own piece", oncancel: close },
    h("h2", {}, "Your own piece"),
    board.element,
    h("label", {}, "Name", name),
    trouble,
    h(
      "div",
      { class: "row spread" },
      h("button", { onclick: () => edit(rows.map((row) => row.replaceAll("#", "."))) }, "Clear"),
      h("div", { class: "row" }, leave, h("button", { class: "primary", onclick: keep }, "Keep piece")),
    ),
  );

  function open(sketch, pieceName = null) {
    editing = pieceName;
    name.value = sketch.name;
    leave.textContent = editing === null ? "Close" : "Cancel";
    show(centred(lattice(), sketch.rows, ...lattice().sketchpad));
    element.showModal();
  }

  function blankSketch() {
    let number = 1;
    while (pieceNamed(`mine${number}`)) number++;
    return { rows: ["."], name: `mine${number}` };
  }

  return {
    element,
    openNew() {
      const left = drawing.get().sketches[drawing.get().lattice];
      open(isSketch(left) ? left : blankSketch());
    },
    openPiece: (piece) => open({ rows: piece.shape.split("/"), name: piece.name }, piece.name),
    /** Opens the dialog as a reload left it. */
    reopen() {
      const left = opened.get();
      if (isSketch(left)) open(left, pieceNamed(left.editing)?.name);
    },
  };
}
