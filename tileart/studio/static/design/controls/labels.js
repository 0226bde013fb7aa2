// A tile's edges or corners: a box for each, set round a drawing of the tile.
import { h, svg } from "../../lib/dom.js";
import { asText } from "../values.js";
import { box } from "./simple.js";

const SHAPES = { 4: "Square", 6: "Hexagon", 3: "Triangle" };
const STEP_FROM_NOON = { 4: -0.5, 6: 0, 3: 0 };

/** `0110`, `a b c d` or a list, as one entry for each side. */
export function labelsIn(value) {
  if (Array.isArray(value) || value == null) return value ?? [];
  if (/^[01]{8}$/.test(value)) return value.match(/../g).map((edge) => [...edge]);
  return /^[01]+$/.test(value) ? [...value] : asText(value).split(/[\s,]+/).filter(Boolean);
}

/** A point so many sides clockwise from the first corner, as shares of the drawing. */
function point(sides, step, radius) {
  const angle = ((step + STEP_FROM_NOON[sides]) / sides) * 2 * Math.PI;
  return [50 + radius * Math.sin(angle), (sides === 3 ? 60 : 50) - radius * Math.cos(angle)];
}

export function labels({ id, path, set }) {
  const atCorners = path.at(-1) === "corners";
  const resized = (sides) => (old) => (sides ? Array.from({ length: sides }, (_, n) => labelsIn(old)[n] ?? "0") : null);
  const shape = h("select", { id, onchange: () => set(resized(Number(shape.value))) },
    h("option", { value: "" }, "None"), Object.entries(SHAPES).map(([sides, name]) => h("option", { value: sides }, name)));
  const drawing = h("div", { class: "labelled" });
  let boxes = [];

  function labelBox(sides, n) {
    const commit = (text) => set((old) => {
      const words = text.split(/[\s,]+/).filter(Boolean);
      return labelsIn(old).with(n, words.length > 1 ? words : (words[0] ?? "0"));
    });
    const part = box("input", { "aria-label": `${atCorners ? "Corner" : "Edge"} ${n + 1}, clockwise from the top` }, commit);
    const [x, y] = atCorners ? point(sides, n + 1, 42) : point(sides, n + 0.5, 42 * Math.cos(Math.PI / sides) + (sides === 4 ? 4 : 2));
    Object.assign(part.element.style, { left: `${x}%`, top: `${y}%` });
    return part;
  }

  function show(value) {
    const given = labelsIn(value);
    const sides = given.length in SHAPES ? given.length : 0;
    if (boxes.length !== sides) {
      boxes = Array.from({ length: sides }, (_, n) => labelBox(sides, n));
      const outline = svg("polygon", { points: boxes.map((_, n) => point(sides, n, 46)).join(" ") });
      drawing.replaceChildren(svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, outline), ...boxes.map((part) => part.element));
    }
    [shape.value, drawing.hidden] = [sides || "", !sides];
    shape.classList.toggle("unset", !sides);
    boxes.forEach((part, n) => part.show([given[n]].flat().join(" ")));
  }
  return { element: h("div", { class: "stack" }, shape, drawing), show };
}
