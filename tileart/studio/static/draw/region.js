// The board with its tools: lattice, size, fill, clear, undo and the starting shapes.
import { h } from "../lib/dom.js";
import { MAX_SIDE, made, resized, sizeOf } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { STARTS } from "./starts.js";
import { pieceThumbnail, regionThumbnail } from "./thumbnail.js";

function latticeSwitch(drawing) {
  const buttons = Object.entries(LATTICES).map(([name, lattice]) => {
    const button = h("button", { onclick: () => drawing.switchTo(name) }, pieceThumbnail(lattice, lattice.icon, 0), lattice.title);
    drawing.watch((now) => (button.ariaPressed = now.lattice === name));
    return button;
  });
  return h("div", { class: "lattices", role: "group", "aria-label": "Cells" }, buttons);
}

function sizeFields(drawing) {
  const size = () => sizeOf(drawing.get().region);
  const sides = [0, 1].map(() => h("input", { type: "number", min: 1, max: MAX_SIDE, onchange: resize }));
  const show = () => sides.forEach((input, axis) => (input.value = size()[axis]));

  function resize() {
    const typed = (input, axis) => (input.value === "" ? size()[axis] : Math.round(input.valueAsNumber));
    const wanted = sides.map(typed).map((side) => Math.max(1, Math.min(side, MAX_SIDE)));
    drawing.change({ region: resized(drawing.get().region, ...wanted) });
    show();
  }

  drawing.watch(show);
  return h("div", { class: "row size" }, h("label", {}, "Columns", sides[0]), h("label", {}, "Rows", sides[1]));
}

function editButtons(drawing) {
  const setAll = (inside) => drawing.change({ region: made(...sizeOf(drawing.get().region), () => inside) });
  const undo = h("button", { onclick: drawing.undo }, "Undo");
  const redo = h("button", { onclick: drawing.redo }, "Redo");
  drawing.watch(() => {
    undo.ariaDisabled = !drawing.canUndo();
    redo.ariaDisabled = !drawing.canRedo();
  });
  return h(
    "div",
    { class: "row edits" },
    h("button", { onclick: () => setAll(true) }, "Fill"),
    h("button", { onclick: () => setAll(false) }, "Clear"),
    undo,
    redo,
  );
}

function startingShapes(drawing) {
  return Object.entries(STARTS).map(([lattice, regions]) => {
    const button = ([name, region]) =>
      h("button", { title: name, "aria-label": name, onclick: () => drawing.change({ region }) }, regionThumbnail(LATTICES[lattice], region));
    const group = h("div", { class: "row starts", role: "group", "aria-label": "Starting shapes" }, Object.entries(regions).map(button));
    drawing.watch((now) => (group.hidden = now.lattice !== lattice));
    return group;
  });
}

export function regionStage(drawing, board, menu) {
  drawing.watch(({ lattice, region }) => board.show(LATTICES[lattice], region));
  const hint = h("p", { class: "hint" }, "Drag to paint. Start on a painted cell to erase.", h("span", {}, "Or use the arrows and space."));
  return h(
    "section",
    { class: "stage", "aria-label": "Board" },
    h("div", { class: "row spread" }, latticeSwitch(drawing), menu),
    h("div", { class: "row spread" }, sizeFields(drawing), editButtons(drawing)),
    board.element,
    h("div", { class: "row spread" }, startingShapes(drawing), hint),
  );
}
