// The middle of the view: the board, with its tools for the lattice, the size, filling, undoing and starting shapes.
import { h, iconButton } from "../lib/dom.js";
import { clamp } from "../lib/maths.js";
import { MAX_SIDE, makeRows, resizeRows, sizeOf } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { STARTS } from "./starts.js";
import { pieceThumbnail, regionThumbnail } from "./thumbnail.js";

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

function readSide(input, fallback) {
  return input.value === "" ? fallback : clamp(Math.round(input.valueAsNumber), 1, MAX_SIDE);
}

function makeSizeInputs(drawing) {
  const makeInput = () => h("input", { type: "number", min: 1, max: MAX_SIDE, onchange: resize });
  const columnsInput = makeInput();
  const rowsInput = makeInput();

  function show() {
    const [columns, rows] = sizeOf(drawing.get().region);
    columnsInput.value = columns;
    rowsInput.value = rows;
  }

  function resize() {
    const { region } = drawing.get();
    const [columns, rows] = sizeOf(region);
    drawing.change({ region: resizeRows(region, readSide(columnsInput, columns), readSide(rowsInput, rows)) });
    show(); // A number out of range is corrected even if the region stays as it was.
  }

  drawing.watch(show);
  return h("div", { class: "row size" }, h("label", {}, "Columns", columnsInput), h("label", {}, "Rows", rowsInput));
}

function makeEditButtons(drawing) {
  const paintAll = (paints) => drawing.change({ region: makeRows(...sizeOf(drawing.get().region), () => paints) });
  const undo = h("button", { onclick: drawing.undo }, "Undo");
  const redo = h("button", { onclick: drawing.redo }, "Redo");
  drawing.watch(() => {
    undo.ariaDisabled = !drawing.canUndo();
    redo.ariaDisabled = !drawing.canRedo();
  });
  return h(
    "div",
    { class: "row edits" },
    h("button", { onclick: () => paintAll(true) }, "Fill"),
    h("button", { onclick: () => paintAll(false) }, "Clear"),
    undo,
    redo,
  );
}

/** Makes one lattice's row of starting shapes, which shows only while that lattice is in use. */
function makeStartingShapes(drawing, lattice) {
  const buttons = Object.entries(STARTS[lattice]).map(([name, region]) =>
    iconButton(name, regionThumbnail(LATTICES[lattice], region), () => drawing.change({ region })),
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
  const hint = h(
    "p",
    { class: "hint" },
    "Drag to paint. Start on a painted cell to erase.",
    h("span", {}, "Or use the arrows and space."),
  );
  return h(
    "section",
    { class: "stage", "aria-label": "Board" },
    h("div", { class: "row spread" }, makeLatticeSwitch(drawing), drawingsMenu),
    h("div", { class: "row spread" }, makeSizeInputs(drawing), makeEditButtons(drawing)),
    board.element,
    h("div", { class: "row spread" }, startingShapes, hint),
  );
}
