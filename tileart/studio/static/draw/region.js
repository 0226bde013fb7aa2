// The board with its tools: size, fill, clear, undo and the starting shapes.
import { h } from "../lib/dom.js";
import { thumbnail } from "./board.js";
import { MAX_SIDE, STARTS, made, resized } from "./cells.js";

export function regionStage(drawing, board) {
  const set = (region) => drawing.change({ region });
  const size = () => [drawing.get().region[0].length, drawing.get().region.length];

  function resize() {
    const typed = (input, axis) => (input.value === "" ? size()[axis] : Math.round(input.valueAsNumber));
    set(resized(drawing.get().region, ...sides.map(typed).map((side) => Math.max(1, Math.min(side, MAX_SIDE)))));
    showSize();
  }

  const sides = [0, 1].map(() => h("input", { type: "number", min: 1, max: MAX_SIDE, onchange: resize }));
  const showSize = () => sides.forEach((input, axis) => (input.value = size()[axis]));
  const undo = h("button", { onclick: drawing.undo }, "Undo");
  const redo = h("button", { onclick: drawing.redo }, "Redo");
  drawing.watch(({ region }) => {
    board.show(region);
    showSize();
    undo.ariaDisabled = !drawing.canUndo();
    redo.ariaDisabled = !drawing.canRedo();
  });

  const starts = Object.entries(STARTS).map(([name, rows]) =>
    h("button", { class: "start", title: name, "aria-label": name, onclick: () => set(rows) }, thumbnail(rows)),
  );
  return h(
    "section",
    { class: "stage", "aria-label": "Board" },
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row" }, h("label", {}, "Columns", sides[0]), h("label", {}, "Rows", sides[1])),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => set(made(...size(), () => true)) }, "Fill"),
        h("button", { onclick: () => set(made(...size(), () => false)) }, "Clear"),
        undo,
        redo,
      ),
    ),
    board.element,
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row", role: "group", "aria-label": "Starting shapes" }, starts),
      h("p", { class: "hint" }, "Drag to paint. Start on a painted cell to erase.", h("br"), "Or use the arrows and space."),
    ),
  );
}
