// Pinning by hand: choose a tile as the brush, or keep whatever lies there, and click cells of the picture.
// Each list of pins among the controls has a button that begins this, and the clicks then change that list.
import { h, svgAddress } from "../lib/dom.js";
import { polygonContains } from "../lib/maths.js";
import { layerOf, lookUp } from "./values.js";

const CLICK_ADVICE = "Click a cell to pin it, and again to free it.";
const NO_CELLS_ADVICE =
  "To click cells, set Kind to poster, with no split or repeat and at most 12,000 cells. " +
  "The pins stay when you change it back.";

/** Lists the cells that a pin holds, each as the text "row,column". */
function cellKeysOf(pin) {
  const cells = [lookUp(pin, "cell"), ...(lookUp(pin, "cells") ?? [])];
  return cells.filter(Boolean).map(String);
}

function isSameTileAndTurn(writtenPin, newPin) {
  return lookUp(writtenPin, "tile") === newPin.tile && Number(lookUp(writtenPin, "turns") ?? 0) === (newPin.turns ?? 0);
}

/** Makes the bar of brushes. `onToggle` is called as pinning begins or ends, so that the preview can list cells. */
export function makePinning(overlay, onToggle) {
  const brushes = h("div", { class: "brushes", role: "group", "aria-label": "What to pin" });
  const advice = h("span", { class: "quiet", role: "status" });
  const turnButton = h("button", { onclick: turnBrush }, "Turn");
  const doneButton = h("button", { class: "primary", onclick: stop }, "Done");
  const element = h(
    "div",
    { class: "pinning", hidden: true },
    h("div", { class: "row" }, advice, turnButton, doneButton),
    brushes,
  );
  /** Each list's pins, by the id of its binding. */
  const pinLists = new Map();
  /** The binding of the list that clicks change, or null while pinning is off. */
  let binding = null;
  let tiles = [];
  /** The tile that a click pins, or null to keep what is there. */
  let brush = null;
  let brushTurns = 0;
  let hoveredCell = null;

  /** Lists the picture's cells. Each has its `cell`, its `outline`, and the `pin` that would keep what lies there. */
  function pictureCells() {
    if (!binding) return [];
    return overlay.figureOf(layerOf(binding.path))?.cells ?? [];
  }

  function cellUnder(event) {
    const point = overlay.pointOf(event);
    return pictureCells().find(({ outline }) => polygonContains(outline, point));
  }

  function drawOutlines() {
    const pins = pinLists.get(binding?.id) ?? [];
    const pinnedKeys = new Set(pins.flatMap(cellKeysOf));
    const cells = pictureCells().filter(({ cell }) => pinnedKeys.has(String(cell)));
    if (binding && hoveredCell) cells.push({ ...hoveredCell, className: "hovered" });
    overlay.outlineCells(cells);
    advice.textContent = pictureCells().length ? CLICK_ADVICE : NO_CELLS_ADVICE;
  }

  function makeBrushButton(tile, label, face) {
    function choose() {
      brush = tile;
      brushTurns = 0;
      showBrushes();
    }
    return h(
      "button",
      { "aria-label": label, title: label, "aria-pressed": String(tile === brush), onclick: choose },
      face,
    );
  }

  function showBrushes() {
    // The tiles are the config's own, so they are not offered for a layer's pins.
    const isConfigsOwnList = binding?.path.length === 2;
    const offered = isConfigsOwnList ? tiles.filter((tile) => tile.on) : [];
    brush = offered.find((tile) => tile.id === brush?.id) ?? null;

    const focusedIndex = [...brushes.children].indexOf(document.activeElement);
    const tileButtons = offered.map((tile) =>
      makeBrushButton(tile, `Pin tile ${tile.id}`, h("img", { alt: "", src: svgAddress(tile.svg) })),
    );
    brushes.replaceChildren(makeBrushButton(null, "Keep what is there", "Keep"), ...tileButtons);
    brushes.children[focusedIndex]?.focus();

    turnButton.hidden = !brush || brush.turns <= 1;
    if (brush)
      brushes.querySelector('[aria-pressed="true"] img').style.rotate = `${(360 * brushTurns) / brush.turns}deg`;
  }

  function showTiles(newTiles) {
    tiles = newTiles;
    showBrushes();
  }

  function turnBrush() {
    brushTurns += 1;
    showBrushes();
  }

  function pinFor(pictureCell) {
    if (!brush) return pictureCell.pin;
    const pin = { cell: pictureCell.cell, tile: brush.id };
    if (brush.turns > 1) pin.turns = brushTurns % brush.turns;
    return pin;
  }

  /** Pins the cell under the pointer, or frees it if it has that pin already. */
  function click(event) {
    const clicked = cellUnder(event);
    if (!clicked) return;
    const newPin = pinFor(clicked);
    binding.set((oldValue) => {
      const oldPins = Array.isArray(oldValue) ? oldValue : [];
      const pinThere = oldPins.find((pin) => cellKeysOf(pin).includes(String(clicked.cell)));
      const frees = pinThere && (!brush || isSameTileAndTurn(pinThere, newPin));
      const pins = oldPins.filter((pin) => pin !== pinThere);
      if (newPin && !frees) pins.push(newPin);
      return pins.length ? pins : null;
    });
  }

  function hover(event) {
    if (!binding) return;
    const cell = cellUnder(event);
    if (cell === hoveredCell) return;
    hoveredCell = cell;
    drawOutlines();
  }

  function useBinding(newBinding) {
    binding = newBinding;
    hoveredCell = null;
    element.hidden = !binding;
    showBrushes();
    drawOutlines();
    onToggle();
  }

  function stop() {
    if (binding) useBinding(null);
  }

  function makeStartButton(listBinding) {
    const label = "Pin cells on the picture";
    return h("button", { id: listBinding.id, "aria-label": label, onclick: () => useBinding(listBinding) }, label);
  }

  function showPins(listBinding, pins) {
    pinLists.set(listBinding.id, pins);
    drawOutlines();
  }

  return {
    element,
    stop,
    drawOutlines,
    showTiles,
    showPins,
    click,
    hover,
    makeStartButton,
    isOn: () => Boolean(binding),
  };
}
