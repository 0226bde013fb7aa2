// A grid to paint on, by pointer or by keyboard. It serves for both the region and a piece of the user's own.
//
// A stroke that starts on an empty cell paints, and one that starts on a painted cell erases. The picture is an SVG
// with one path for each layer, however many cells there are.
import { h, svg, svgAddress } from "../lib/dom.js";
import { ARROWS, MAIN_BUTTON, holdsCommand } from "../lib/input.js";
import { clamp } from "../lib/maths.js";
import { cellsOf, isPainted, makeRows, paintCells, sizeOf } from "./cells.js";
import { boxAround, cellAt, cellsAlong } from "./lattices.js";
import { fillPath, sidePaths } from "./paths.js";

/** The paths' classes in draw.css, from the bottom up. */
const LAYERS = ["ground", "inside", "fault", "lines", "rim", "outline", "under"];
/** The room round the grid, in cells. */
const MARGIN = 0.1;
const KEY_HELP = "Arrow keys move. Space paints or erases. Shift with an arrow carries on.";

/**
 * Makes a board. It does not change its own cells: it calls `onPaint(rows, stroke)`, which answers by calling `show`.
 * `stroke` is the same object throughout one drag.
 */
export function makePaintBoard(label, onPaint) {
  const layers = Object.fromEntries(LAYERS.map((name) => [name, svg("path", { class: name })]));
  const packing = svg("g");
  const cursor = svg("path", { class: "cursor" });
  const picture = svg("svg", { "aria-hidden": "true" }, Object.values(layers), packing, cursor);
  const spoken = h("span", { class: "visually-hidden", "aria-live": "polite" });
  const element = h(
    "div",
    { class: "board", role: "application", tabindex: 0, "aria-label": label, "aria-description": KEY_HELP },
    picture,
    spoken,
  );
  let lattice = null;
  let rows = ["."];
  let gridBox = null;
  let cursorCell = [0, 0];
  let stroke = null;

  function moveCursor([row, column]) {
    const [columnCount, rowCount] = sizeOf(rows);
    cursorCell = [clamp(row, 0, rowCount - 1), clamp(column, 0, columnCount - 1)];
    cursor.setAttribute("d", fillPath(lattice, [cursorCell]));
  }

  function pointUnder(event) {
    const screenToBoard = picture.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screenToBoard);
    return [x, y];
  }

  function beginStroke(event) {
    const point = pointUnder(event);
    const [row, column] = cellAt(lattice, point);
    const isOnBoard = rows[row]?.[column] !== undefined;
    if (!event.isPrimary || event.button !== MAIN_BUTTON || !isOnBoard) return;
    element.setPointerCapture(event.pointerId);
    stroke = { pointerId: event.pointerId, lastPoint: point, paints: !isPainted(rows, row, column) };
    continueStroke(event);
  }

  function continueStroke(event) {
    if (stroke?.pointerId !== event.pointerId) return;
    const point = pointUnder(event);
    const crossedCells = cellsAlong(lattice, stroke.lastPoint, point);
    onPaint(paintCells(rows, crossedCells, stroke.paints), stroke);
    stroke.lastPoint = point;
    moveCursor(cellAt(lattice, point));
  }

  function endStroke() {
    stroke = null;
  }

  function handleKey(event) {
    const arrow = ARROWS[event.key];
    const isToggle = event.key === " " || event.key === "Enter";
    if (holdsCommand(event) || event.altKey || !(arrow || isToggle)) return;
    event.preventDefault();

    const wasPainted = isPainted(rows, ...cursorCell);
    if (isToggle) {
      onPaint(paintCells(rows, [cursorCell], !wasPainted));
    } else {
      const [right, down] = arrow;
      moveCursor([cursorCell[0] + down, cursorCell[1] + right]);
      if (event.shiftKey) onPaint(paintCells(rows, [cursorCell], wasPainted));
    }
    const [row, column] = cursorCell;
    spoken.textContent = `Row ${row + 1}, column ${column + 1}, ${isPainted(rows, row, column) ? "painted" : "empty"}`;
  }

  function drawGrid() {
    const cells = cellsOf(makeRows(...sizeOf(rows), () => true));
    const { outer, shared } = sidePaths(lattice, cells);
    gridBox = boxAround(lattice, cells);
    const viewBox = [-MARGIN, -MARGIN, gridBox.width + 2 * MARGIN, gridBox.height + 2 * MARGIN];
    picture.setAttribute("viewBox", viewBox.join(" "));
    layers.ground.setAttribute("d", fillPath(lattice, cells));
    layers.lines.setAttribute("d", shared);
    layers.rim.setAttribute("d", outer);
    element.style.setProperty("--proportions", gridBox.width / gridBox.height);
    moveCursor(cursorCell);
  }

  function show(newLattice, newRows) {
    const isSameGrid = newLattice === lattice && String(sizeOf(newRows)) === String(sizeOf(rows));
    if (isSameGrid && newRows === rows) return;
    lattice = newLattice;
    rows = newRows;
    if (!isSameGrid) drawGrid();
    const cells = cellsOf(rows);
    layers.inside.setAttribute("d", fillPath(lattice, cells));
    layers.outline.setAttribute("d", sidePaths(lattice, cells).outer);
  }

  /** Lays a packing's picture over the region. With no picture, it takes the last one away. */
  function showPacking(svgText) {
    element.classList.toggle("solved", Boolean(svgText));
    layers.under.setAttribute("d", svgText ? layers.inside.getAttribute("d") : "");
    packing.replaceChildren();
    if (svgText)
      packing.append(svg("image", { href: svgAddress(svgText), width: gridBox.width, height: gridBox.height }));
  }

  function markFaults(cells) {
    layers.fault.setAttribute("d", fillPath(lattice, cells));
  }

  element.addEventListener("pointerdown", beginStroke);
  element.addEventListener("pointermove", continueStroke);
  element.addEventListener("lostpointercapture", endStroke);
  element.addEventListener("keydown", handleKey);
  return { element, show, showPacking, markFaults };
}
