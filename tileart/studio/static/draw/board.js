// A grid to paint on. A stroke that starts on an empty cell paints, and one that starts on a painted cell erases.
import { h, svg, svgAddress } from "../lib/dom.js";
import { fillPath, has, outlinePath, stroked } from "./cells.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MARGIN = 0.1;

const place = (element, attributes) => Object.entries(attributes).forEach((pair) => element.setAttribute(...pair));

/** `onPaint(rows, stroke)` hears of every change, and answers by calling `show`. */
export function paintBoard(label, onPaint) {
  const ground = svg("rect", { class: "ground" });
  const [inside, lines, outline] = ["inside", "lines", "outline"].map((name) => svg("path", { class: name }));
  const packing = svg("g");
  const fault = svg("g", { class: "fault" });
  const cursor = svg("rect", { class: "cursor", width: 1, height: 1 });
  const picture = svg("svg", { "aria-hidden": "true" }, ground, inside, lines, outline, packing, fault, cursor);
  const spoken = h("span", { class: "unseen", "aria-live": "polite" });
  const description = "Arrow keys move. Space paints or erases. Shift with an arrow carries on.";
  const element = h(
    "div",
    { class: "board", role: "application", tabindex: 0, "aria-label": label, "aria-description": description },
    picture,
    spoken,
  );
  let rows = ["."];
  let at = [0, 0];
  let stroke = null;

  function moveTo([r, c]) {
    at = [Math.max(0, Math.min(r, rows.length - 1)), Math.max(0, Math.min(c, rows[0].length - 1))];
    place(cursor, { x: at[1], y: at[0] });
  }

  function cellUnder(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    return [Math.floor(point.y), Math.floor(point.x)];
  }

  function carryOn(event) {
    if (stroke?.pointer !== event.pointerId) return;
    const cell = cellUnder(event);
    onPaint(stroked(rows, stroke.last, cell, stroke.inside), stroke);
    moveTo((stroke.last = cell));
  }

  element.addEventListener("pointerdown", (event) => {
    const cell = cellUnder(event);
    if (!event.isPrimary || event.button !== 0 || !rows[cell[0]]?.[cell[1]]) return;
    element.setPointerCapture(event.pointerId);
    stroke = { pointer: event.pointerId, last: cell, inside: !has(rows, ...cell) };
    carryOn(event);
  });
  element.addEventListener("pointermove", carryOn);
  element.addEventListener("lostpointercapture", () => (stroke = null));
  element.addEventListener("keydown", (event) => {
    const [from, step] = [at, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || [" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    if (step) moveTo([at[0] + step[0], at[1] + step[1]]);
    if (!step || event.shiftKey) onPaint(stroked(rows, at, at, step ? has(rows, ...from) : !has(rows, ...at)));
    spoken.textContent = `Row ${at[0] + 1}, column ${at[1] + 1}, ${has(rows, ...at) ? "painted" : "empty"}`;
  });

  return {
    element,
    show(shown) {
      rows = shown;
      const [width, height] = [rows[0].length, rows.length];
      place(picture, { viewBox: `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}` });
      place(ground, { width, height });
      place(inside, { d: fillPath(rows) });
      place(outline, { d: outlinePath(rows) });
      const across = rows.map((_, r) => `M0 ${r}h${width}`);
      place(lines, { d: [...across, ...[...rows[0]].map((_, c) => `M${c} 0v${height}`)].slice(1).join("") });
      moveTo(at);
    },
    /** Lays a packing's picture over the region, and rings a cell that is at fault. */
    overlay(text, cell) {
      const size = { width: rows[0].length, height: rows.length };
      element.classList.toggle("solved", Boolean(text));
      const under = svg("path", { class: "under", d: fillPath(rows) });
      packing.replaceChildren(...(text ? [under, svg("image", { href: svgAddress(text), ...size })] : []));
      fault.replaceChildren(...(cell ? [svg("circle", { cx: cell[1] + 0.5, cy: cell[0] + 0.5, r: 0.3 })] : []));
    },
  };
}

/** A small picture of a piece or a region. Small pieces share a scale, so that their sizes compare. */
export function thumbnail(rows) {
  const [width, height] = [rows[0].length, rows.length];
  const side = Math.max(width, height, 5) + 0.2;
  const viewBox = `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`;
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" }, svg("path", { d: fillPath(rows) }));
}
