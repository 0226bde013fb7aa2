// What is drawn over the board: the challenge's line, pins, and a sign at every fault.
// Lengths are in tiles, and a segment is `[fromX, fromY, toX, toY]`.
import { svg } from "../../lib/dom.js";

const PIN_RADIUS = 0.085;
const PIN_DOT_RADIUS = 0.03;
const DISC_RADIUS = 0.135;
/** How far a mismatch's bar reaches each way from the middle of its edge, as a share of the edge. */
const BAR_REACH = 0.43;
// These are path data, centred on the origin.
const CROSS = "M-.05 -.05l.1 .1m0 -.1l-.1 .1";
const TRIANGLE = "M0 -.17L.16 .115H-.16Z";
const EXCLAMATION_MARK = "M0 -.065V.005M0 .062v.001";

const path = (className, pathData) => svg("path", { class: className, d: pathData });
const segmentPathData = ([fromX, fromY, toX, toY]) => `M${fromX} ${fromY}L${toX} ${toY}`;

/** Gives a segment's middle as text. It is rounded, so that it is the same from either end. */
function middleOf([fromX, fromY, toX, toY]) {
  const x = (fromX + toX) / 2;
  const y = (fromY + toY) / 2;
  return `${x.toFixed(3)} ${y.toFixed(3)}`;
}

/** Draws a challenge's line, if there is one. */
export function drawLine(segments) {
  if (!segments.length) return [];
  const pathData = segments.map(segmentPathData).join("");
  return [path("casing", pathData), path("line", pathData)];
}

/** Draws a pin in the middle of a cell. */
export function drawPin(cell) {
  const [cx, cy] = cell.at;
  const pinHead = svg("circle", { cx, cy, r: PIN_RADIUS });
  const dot = svg("circle", { cx, cy, r: PIN_DOT_RADIUS });
  return svg("g", { class: "pin" }, pinHead, dot);
}

/** Draws a bar along an edge that does not match, with a cross in a disc. */
function drawMismatch(edge) {
  const [fromX, fromY, toX, toY] = edge;
  const across = BAR_REACH * (toX - fromX);
  const down = BAR_REACH * (toY - fromY);
  const bar = segmentPathData([-across, -down, across, down]);
  return svg(
    "g",
    { class: "mismatch", transform: `translate(${middleOf(edge)})` },
    path("halo", bar),
    path("bar", bar),
    svg("circle", { r: DISC_RADIUS }),
    path("sign", CROSS),
  );
}

/** Draws a broken segment of the line as dashes, with an exclamation mark in a triangle. */
function drawBreak(segment) {
  const bar = segmentPathData(segment);
  const sign = svg(
    "g",
    { transform: `translate(${middleOf(segment)})` },
    path("badge", TRIANGLE),
    path("sign", EXCLAMATION_MARK),
  );
  return svg("g", { class: "break" }, path("halo", bar), path("bar", bar), sign);
}

/** Draws a review's faults. Two sides that touch share a mark. Those that meet by wrapping round have one each. */
export function drawFaults({ sides, breaks }) {
  const edgesByMiddle = new Map(sides.map(({ along }) => [middleOf(along), along]));
  const breakMarks = breaks.map(({ along }) => drawBreak(along));
  const mismatchMarks = [...edgesByMiddle.values()].map(drawMismatch);
  return [...breakMarks, ...mismatchMarks];
}
