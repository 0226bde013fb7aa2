// The labels of a tile's edges or corners: a box for each, set round a drawing of the tile.
import { h, svg } from "../../lib/dom.js";
import { asText } from "../values.js";
import { makeTextBox } from "./text.js";

// Lengths are in hundredths of the drawing.
/**
 * The shapes, by their number of sides. `firstCorner` is how many sides clockwise from noon the first corner lies,
 * and `edgeGap` is how far out an edge's box is moved.
 */
const SHAPES = {
  3: { name: "Triangle", firstCorner: 0, centreY: 60, edgeGap: 2 },
  4: { name: "Square", firstCorner: -0.5, centreY: 50, edgeGap: 4 },
  6: { name: "Hexagon", firstCorner: 0, centreY: 50, edgeGap: 2 },
};
const CENTRE_X = 50;
const OUTLINE_RADIUS = 46;
const BOX_RADIUS = 42;
const BLANK_LABEL = "0";

const splitWords = (text) => text.split(/[\s,]+/).filter(Boolean);

/** Reads `0110`, `a b c d` or a list as one entry for each side. Eight digits are two labels to each of four sides. */
export function parseLabels(value) {
  if (value == null) return [];
  if (Array.isArray(value)) return value;
  if (/^[01]{8}$/.test(value)) return value.match(/../g).map((edge) => [...edge]);
  if (/^[01]+$/.test(value)) return [...value];
  return splitWords(asText(value));
}

/** Finds the point that lies so many `steps` of one side clockwise from the first corner. */
function pointAround(sides, steps, radius) {
  const { firstCorner, centreY } = SHAPES[sides];
  const angle = ((steps + firstCorner) / sides) * 2 * Math.PI;
  return [CENTRE_X + radius * Math.sin(angle), centreY - radius * Math.cos(angle)];
}

function edgeBoxPoint(sides, index) {
  const distanceToEdge = BOX_RADIUS * Math.cos(Math.PI / sides);
  return pointAround(sides, index + 0.5, distanceToEdge + SHAPES[sides].edgeGap);
}

/** Makes a menu of shapes, and the drawing with its boxes. */
export function labelsControl({ id, path, set }) {
  const isForCorners = path.at(-1) === "corners";
  const shapeMenu = h(
    "select",
    { id, onchange: changeShape },
    h("option", { value: "" }, "None"),
    Object.entries(SHAPES).map(([sides, { name }]) => h("option", { value: sides }, name)),
  );
  const drawing = h("div", { class: "labelled" });
  let boxes = [];

  function changeShape() {
    const sides = Number(shapeMenu.value);
    if (sides === 0) set(null);
    else set((old) => Array.from({ length: sides }, (_, index) => parseLabels(old)[index] ?? BLANK_LABEL));
  }

  function setLabel(index, text) {
    const words = splitWords(text);
    const label = words.length > 1 ? words : (words[0] ?? BLANK_LABEL);
    set((old) => parseLabels(old).with(index, label));
  }

  function makeLabelBox(sides, index) {
    const name = `${isForCorners ? "Corner" : "Edge"} ${index + 1}, clockwise from the top`;
    const box = makeTextBox("input", { "aria-label": name }, (text) => setLabel(index, text));
    const [x, y] = isForCorners ? pointAround(sides, index + 1, BOX_RADIUS) : edgeBoxPoint(sides, index);
    box.element.style.left = `${x}%`;
    box.element.style.top = `${y}%`;
    return box;
  }

  function drawShape(sides) {
    boxes = Array.from({ length: sides }, (_, index) => makeLabelBox(sides, index));
    const corners = boxes.map((_, index) => pointAround(sides, index, OUTLINE_RADIUS));
    const outline = svg(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      svg("polygon", { points: corners.join(" ") }),
    );
    drawing.replaceChildren(outline, ...boxes.map((box) => box.element));
  }

  function show(value) {
    const labels = parseLabels(value);
    const sides = labels.length in SHAPES ? labels.length : 0;
    if (boxes.length !== sides) drawShape(sides);
    shapeMenu.value = sides || "";
    shapeMenu.classList.toggle("unset", sides === 0);
    drawing.hidden = sides === 0;
    boxes.forEach((box, index) => box.show([labels[index]].flat().join(" ")));
  }

  return { element: h("div", { class: "stack" }, shapeMenu, drawing), show };
}
