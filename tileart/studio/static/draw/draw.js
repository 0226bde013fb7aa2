// The Draw view: paint a region, choose pieces, and pack the one with the other.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { paintBoard } from "./board.js";
import { keptDrawing } from "./drawing.js";
import { handover } from "./handover.js";
import { piecesPanel } from "./pieces.js";
import { regionStage } from "./region.js";
import { rules, tally } from "./rules.js";
import { solver } from "./solver.js";

export async function mount(element) {
  const { families } = await call("draw/catalogue");
  const shapes = new Map(Object.values(families).flat().map(({ name, shape }) => [name, shape]));
  const rowsOf = (piece) => (piece.shape ?? shapes.get(piece.name)).split("/");
  const drawing = keptDrawing(families);
  const board = paintBoard("Region", (region, stroke) => drawing.change({ region }, stroke));
  const stage = regionStage(drawing, board);
  const solving = solver(drawing, board);
  element.append(
    piecesPanel(drawing, families, rowsOf),
    stage,
    h(
      "section",
      { class: "panel answers", "aria-label": "Packing" },
      h("h2", {}, "Packing"),
      tally(drawing, rowsOf),
      rules(drawing),
      solving.element,
      handover(drawing, solving.seed),
    ),
  );

  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (element.hidden || !["z", "y"].includes(key) || event.target.closest?.("dialog, input[type=number]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? drawing.redo : drawing.undo)();
  });
}
