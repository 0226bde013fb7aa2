// The dialog in which a piece of the user's own is drawn and named.
import { h } from "../lib/dom.js";
import { remembered } from "../lib/store.js";
import { paintBoard } from "./board.js";
import { area, isDrawing, isJoined, resized, trimmed } from "./cells.js";

const SIDE = 10;
const squash = (name) => name.normalize().toLowerCase().replace(/[\s_\-\p{C}]/gu, "");

export function ownPieceEditor(drawing, families) {
  const sketch = remembered("draw.sketch", {});
  const standard = Object.entries(families).flatMap(([plural, pieces]) => [
    plural,
    `one-sided-${plural}`,
    ...pieces.map((piece) => piece.name),
  ]);
  const board = paintBoard("Piece", show);
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off", oninput: () => show(rows) });
  const trouble = h("p", { class: "message error", role: "alert", hidden: true });
  let [rows, editing] = [[], null];

  function show(shown) {
    board.show((rows = resized(shown, SIDE, SIDE)));
    trouble.hidden = true;
    if (!editing) sketch.set({ rows, name: name.value });
  }

  function fault() {
    const others = drawing.get().pieces.filter((piece) => piece.name !== editing?.name);
    const taken = [...standard, ...others.map((piece) => piece.name)].map(squash);
    if (!area(rows)) return "The piece has no cells. Paint some.";
    if (!isJoined(rows)) return "The piece falls into parts. Join its cells side to side.";
    if (!squash(name.value)) return "The piece has no name. Give it one.";
    return taken.includes(squash(name.value)) ? "Another piece has that name. Choose a new one." : "";
  }

  function keep() {
    trouble.textContent = fault();
    trouble.hidden = !trouble.textContent;
    if (!trouble.hidden) return;
    const piece = { name: name.value.trim(), count: editing ? editing.count : 1, shape: trimmed(rows).join("/") };
    const { pieces } = drawing.get();
    drawing.change({ pieces: editing ? pieces.map((old) => (old.name === editing.name ? piece : old)) : [piece, ...pieces] });
    if (!editing) sketch.set({});
    element.close();
  }

  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the key would press the button that gets the focus back
    keep();
  });
  const element = h(
    "dialog",
    { class: "own", "aria-label": "Your own piece" },
    h("h2", {}, "Your own piece"),
    board.element,
    h("label", {}, "Name", name),
    trouble,
    h(
      "div",
      { class: "row spread" },
      h("button", { onclick: () => show([]) }, "Clear"),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => element.close() }, "Close"),
        h("button", { class: "primary", onclick: keep }, "Keep piece"),
      ),
    ),
  );

  function open(piece = null) {
    editing = piece;
    const left = piece ? { rows: piece.shape.split("/"), name: piece.name } : sketch.get();
    let number = 1;
    while (drawing.get().pieces.some((other) => other.name === `mine${number}`)) number++;
    name.value = typeof left.name === "string" ? left.name : `mine${number}`;
    show(isDrawing(left.rows) ? left.rows : []);
    element.showModal();
  }
  return { element, open };
}
