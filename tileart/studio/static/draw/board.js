// A grid to paint on. A stroke that starts on an empty cell paints, and one that starts on a painted cell erases.
import { h, svg, svgAddress } from "../lib/dom.js";
import { cellsOf, has, made, painted, sizeOf } from "./cells.js";
import { boxAround, cellAt, cellsAlong } from "./lattices.js";
import { fillPath, sidePaths } from "./paths.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LAYERS = ["ground", "inside", "fault", "lines", "rim", "outline", "under"];
const MARGIN = 0.1;

const place = (element, attributes) => Object.entries(attributes).forEach((pair) => element.setAttribute(...pair));

/** `onPaint(rows, stroke)` hears of every change, and answers by calling `show`. */
export function paintBoard(label, onPaint) {
  const layers = Object.fromEntries(LAYERS.map((name) => [name, svg("path", { class: name })]));
  const packing = svg("g");
  const cursor = svg("path", { class: "cursor" });
  const picture = svg("svg", { "aria-hidden": "true" }, Object.values(layers), packing, cursor);
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });
  const description = "Arrow keys move. Space paints or erases. Shift with an arrow carries on.";
  const element = h(
    "div",
    { class: "board", role: "application", tabindex: 0, "aria-label": label, "aria-description": description },
    picture,
    spoken,
  );
  let [lattice, rows, box] = [null, ["."], null];
  let at = [0, 0];
  let stroke = null;

  function moveTo([r, c]) {
    at = [Math.max(0, Math.min(r, rows.length - 1)), Math.max(0, Math.min(c, rows[0].length - 1))];
    place(cursor, { d: fillPath(lattice, [at]) });
  }

  function pointUnder(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    return [x, y];
  }

  function carryOn(event) {
    if (stroke?.pointer !== event.pointerId) return;
    const point = pointUnder(event);
    onPaint(painted(rows, cellsAlong(lattice, stroke.last, point), stroke.inside), stroke);
    moveTo(cellAt(lattice, (stroke.last = point)));
  }

  element.addEventListener("pointerdown", (event) => {
    const point = pointUnder(event);
    const cell = cellAt(lattice, point);
    if (!event.isPrimary || event.button !== 0 || !rows[cell[0]]?.[cell[1]]) return;
    element.setPointerCapture(event.pointerId);
    stroke = { pointer: event.pointerId, last: point, inside: !has(rows, ...cell) };
    carryOn(event);
  });
  element.addEventListener("pointermove", carryOn);
  element.addEventListener("lostpointercapture", () => (stroke = null));
  element.addEventListener("keydown", (event) => {
    const [from, step] = [at, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || [" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    if (step) moveTo([at[0] + step[0], at[1] + step[1]]);
    if (!step || event.shiftKey) onPaint(painted(rows, [at], step ? has(rows, ...from) : !has(rows, ...at)));
    spoken.textContent = `Row ${at[0] + 1}, column ${at[1] + 1}, ${has(rows, ...at) ? "painted" : "empty"}`;
  });

  function drawGrid() {
    const cells = cellsOf(made(...sizeOf(rows), () => true));
    const { outer, shared } = sidePaths(lattice, cells);
    box = boxAround(lattice, cells);
    place(picture, { viewBox: `${-MARGIN} ${-MARGIN} ${box.width + 2 * MARGIN} ${box.height + 2 * MARGIN}` });
    place(layers.ground, { d: fillPath(lattice, cells) });
    place(layers.lines, { d: shared });
    place(layers.rim, { d: outer });
    element.style.setProperty("--proportions", box.width / box.height);
    moveTo(at);
  }

  return {
    element,
    show(shownLattice, shownRows) {
      const sameGrid = shownLattice === lattice && `${sizeOf(shownRows)}` === `${sizeOf(rows)}`;
      if (sameGrid && shownRows === rows) return;
      [lattice, rows] = [shownLattice, shownRows];
      if (!sameGrid) drawGrid();
      const cells = cellsOf(rows);
      place(layers.inside, { d: fillPath(lattice, cells) });
      place(layers.outline, { d: sidePaths(lattice, cells).outer });
    },
    /** Lays a packing's picture over the region, or takes it away. */
    cover(text) {
      element.classList.toggle("solved", Boolean(text));
      place(layers.under, { d: text ? layers.inside.getAttribute("d") : "" });
      packing.replaceChildren(...(text ? [svg("image", { href: svgAddress(text), width: box.width, height: box.height })] : []));
    },
    markFaults: (cells) => place(layers.fault, { d: fillPath(lattice, cells) }),
  };
}
