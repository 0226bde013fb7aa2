// The Draw view: paint a region, choose pieces, and pack the one with the other.
import { h } from "../lib/dom.js";
import { work } from "../lib/store.js";
import { paintBoard } from "./board.js";
import { fetchCatalogue } from "./catalogue.js";
import { keptDrawing } from "./drawing.js";
import { drawingsMenu } from "./drawings.js";
import { handover } from "./handover.js";
import { answerOverlay } from "./overlay.js";
import { ownPieceEditor } from "./own.js";
import { piecesPanel } from "./pieces.js";
import { regionStage } from "./region.js";
import { takeOverRelease1 } from "./release1.js";
import { rules, tally } from "./rules.js";
import { solver } from "./solver.js";

export async function mount(element) {
  const catalogue = await fetchCatalogue();
  const store = work("draw.drawing");
  const drawing = keptDrawing(store, catalogue);
  takeOverRelease1(drawing);
  const board = paintBoard("Region", (region, stroke) => drawing.change({ region }, stroke));
  const own = ownPieceEditor(drawing, catalogue);
  element.append(
    piecesPanel(drawing, catalogue, own),
    regionStage(drawing, board, drawingsMenu(drawing, store, catalogue)),
    h(
      "section",
      { class: "panel answers", "aria-label": "Packing" },
      h("h2", {}, "Packing"),
      tally(drawing, catalogue),
      rules(drawing),
      solver(drawing, answerOverlay(drawing, board)),
      handover(drawing),
    ),
  );
  own.reopen();

  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (element.hidden || !["z", "y"].includes(key) || event.target.closest?.("dialog, input[type=number]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? drawing.redo : drawing.undo)();
  });
}
