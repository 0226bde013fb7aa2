// The middle of the view: the board, with its tools for the lattice, the size, filling, undoing and starting shapes.
import { h, iconButton } from "../lib/dom.js";
import { clamp } from "../lib/maths.js";
import { MAX_SIDE, areaOf, makeRows, resizeBoard, sizeOf } from "./cells.js";
import { makeHistoryButtons } from "./history.js";
import { LATTICES } from "./lattices.js";
import { STARTS } from "./starts.js";
import { pieceThumbnail, regionThumbnail } from "./thumbnail.js";
import { plural } from "./words.js";

function makeLatticeSwitch(drawing) {
  const buttons = Object.entries(LATTICES).map(([name, lattice]) => {
    const icon = pieceThumbnail(lattice, lattice.icon, 0);
    const button = h("button", { onclick: () => drawing.switchLattice(name) }, icon, lattice.title);
    drawing.watch((current) => {
      button.ariaPressed = current.lattice === name;
    });
    return button;
  });
  return h("div", { class: "lattices", role: "group", "aria-label": "Cells" }, buttons);
}

/** Makes the box for the number of columns (axis 0) or of rows (axis 1). */
function makeSizeInput(drawing, label, axis) {
  const input = h("input", { type: "number", min: 1, max: MAX_SIDE, oninput: applyTypedSize, onchange: settleSize });

  function resize(length) {
    const current = drawing.get();
    const size = sizeOf(current.region).with(axis, length);
    drawing.change(resizeBoard(current, ...size), input);
  }

  /** Applies a size as it is typed, so that nothing waits for the box to lose the focus. */
  function applyTypedSize() {
    if (input.value !== "" && input.validity.valid) resize(input.valueAsNumber);
  }

  function settleSize() {
    if (input.value !== "") resize(clamp(Math.round(input.valueAsNumber), 1, MAX_SIDE));
    show(); // A number out of range is corrected even if the region stays as it was.
  }

  function show() {
    input.value = sizeOf(drawing.get().region)[axis];
  }

  drawing.watch(show);
  return h("label", {}, label, input);
}

function makeEditButtons(drawing) {
  const wholeBoard = (paints) => makeRows(...sizeOf(drawing.get().region), () => paints);
  const historyButtons = makeHistoryButtons(drawing);
  drawing.watch(historyButtons.show);
  return h(
    "div",
    { class: "row edits" },
    h("button", { onclick: () => drawing.change({ region: wholeBoard(true) }) }, "Fill"),
    h("button", { onclick: () => drawing.change({ region: wholeBoard(false), offBoard: null }) }, "Clear"),
    historyButtons.elements,
  );
}

/** Makes the line under the board. It says how to paint, unless there are cells off the board to tell of. */
function makeHint(drawing) {
  const howToPaint = h(
    "p",
    {},
    "Drag to paint. Start on a painted cell to erase.",
    h("span", { class: "keys" }, "Or use the arrows and space."),
  );
  const offBoardNote = h("p", { class: "off-board", role: "status" });
  drawing.watch(({ offBoard }) => {
    const note = offBoard ? `${plural(areaOf(offBoard), "cell")} off the grid will return if it grows.` : "";
    // A screen reader would read the note out each time that it was set.
    if (offBoardNote.textContent !== note) offBoardNote.textContent = note;
  });
  return h("div", { class: "hint" }, offBoardNote, howToPaint);
}

/** Makes one lattice's row of starting shapes, which shows only while that lattice is in use. */
function makeStartingShapes(drawing, lattice) {
  const buttons = Object.entries(STARTS[lattice]).map(([name, region]) =>
    iconButton(name, regionThumbnail(LATTICES[lattice], region), () => drawing.change({ region, offBoard: null })),
  );
  const group = h("div", { class: "row starts", role: "group", "aria-label": "Starting shapes" }, buttons);
  drawing.watch((current) => {
    group.hidden = current.lattice !== lattice;
  });
  return group;
}

/** Sets the board among its tools, and keeps it showing the drawing's region. */
export function makeRegionStage(drawing, board, drawingsMenu) {
  drawing.watch(({ lattice, region }) => board.show(LATTICES[lattice], region));
  const startingShapes = Object.keys(STARTS).map((lattice) => makeStartingShapes(drawing, lattice));
  const size = h("div", { class: "row size" }, makeSizeInput(drawing, "Columns", 0), makeSizeInput(drawing, "Rows", 1));
  return h(
    "section",
    { class: "stage", "aria-label": "Board" },
    h("div", { class: "row spread" }, makeLatticeSwitch(drawing), drawingsMenu),
    h("div", { class: "row spread" }, size, makeEditButtons(drawing)),
    board.element,
    h("div", { class: "row spread" }, startingShapes, makeHint(drawing)),
  );
}
