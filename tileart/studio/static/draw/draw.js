// The Draw view: paint a region, choose pieces, and pack the one with the other.
//
// All its state is one drawing (drawing.js, restore.js). Each part of the view changes that drawing and watches it,
// so the parts need not know of each other. From left to right they are:
//
//   pieces.js   The chosen pieces, with the dialogs of library.js and piece-editor.js
//   region.js   The board (board.js) with its tools, and the menu of drawings.js
//   rules.js    The rules, and below them solver.js and handover.js
//
// lattices.js, cells.js and paths.js hold the geometry.
import { h } from "../lib/dom.js";
import { ignoreStrayClicks } from "../lib/double-click.js";
import { historyShortcut } from "../lib/input.js";
import { workStore } from "../lib/store.js";
import { makePaintBoard } from "./board.js";
import { fetchCatalogue } from "./catalogue.js";
import { openDrawing } from "./drawing.js";
import { makeDrawingsMenu } from "./drawings.js";
import { makeHandover } from "./handover.js";
import { makeAnswerOverlay } from "./overlay.js";
import { makePieceEditor } from "./piece-editor.js";
import { makePiecesPanel } from "./pieces.js";
import { makeRegionStage } from "./region.js";
import { upgradeFromRelease1 } from "./release1.js";
import { makeRules, makeTally } from "./rules.js";
import { makeSolver } from "./solver.js";

/** Builds the view in `element`. */
export async function mount(element) {
  const catalogue = await fetchCatalogue();
  const store = workStore("draw.drawing");
  const drawing = openDrawing(store, catalogue);
  upgradeFromRelease1(drawing);

  const board = makePaintBoard("Region", (region, stroke) => drawing.change({ region }, stroke));
  const pieceEditor = makePieceEditor(drawing, catalogue);
  element.append(
    makePiecesPanel(drawing, catalogue, pieceEditor),
    makeRegionStage(drawing, board, makeDrawingsMenu(drawing, store, catalogue)),
    h(
      "section",
      { class: "panel answers", "aria-label": "Packing" },
      h("h2", {}, "Packing"),
      makeTally(drawing, catalogue),
      makeRules(drawing),
      makeSolver(drawing, makeAnswerOverlay(drawing, board)),
      makeHandover(drawing),
    ),
  );
  pieceEditor.reopen();
  ignoreStrayClicks(element);

  addEventListener("keydown", (event) => {
    const shortcut = historyShortcut(event);
    if (element.hidden || !shortcut || event.target.closest?.("dialog, input[type=number]")) return;
    event.preventDefault();
    if (shortcut === "undo") drawing.undo();
    else drawing.redo();
  });
}
