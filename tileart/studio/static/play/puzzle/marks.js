// What is drawn over the board, in units of one tile: the challenge's line, and a sign at every fault.
import { svg } from "../../lib/dom.js";

const path = (name, d) => svg("path", { class: name, d });
const strokes = (lines) => lines.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join("");
const middleOf = ([x, y, toX, toY]) => `${((x + toX) / 2).toFixed(3)} ${((y + toY) / 2).toFixed(3)}`;

export const lineMarks = (line) => (line.length ? [path("casing", strokes(line)), path("line", strokes(line))] : []);

export const pinMark = ({ at: [cx, cy] }) => svg("g", { class: "pin" }, svg("circle", { cx, cy, r: 0.085 }), svg("circle", { cx, cy, r: 0.03 }));

/** A bar along the edge, with a cross in a disc. */
function mismatch([x, y, toX, toY]) {
  const [across, down] = [0.43 * (toX - x), 0.43 * (toY - y)];
  const bar = strokes([[-across, -down, across, down]]);
  return svg("g", { class: "mismatch", transform: `translate(${middleOf([x, y, toX, toY])})` },
    path("halo", bar), path("bar", bar), svg("circle", { r: 0.135 }), path("sign", "M-.05 -.05l.1 .1m0 -.1l-.1 .1"));
}

/** The line turns to dashes, with an exclamation mark in a triangle. */
function broken({ along }) {
  return svg("g", { class: "break" }, path("halo", strokes([along])), path("bar", strokes([along])),
    svg("g", { transform: `translate(${middleOf(along)})` },
      path("badge", "M0 -.17L.16 .115H-.16Z"), path("sign", "M0 -.065V.005M0 .062v.001")));
}

/** Two sides that touch share a mark. Those that meet by wrapping round have one each. */
export function faultMarks({ sides, breaks }) {
  const edges = new Map(sides.map(({ along }) => [middleOf(along), along]));
  return [...breaks.map(broken), ...[...edges.values()].map(mismatch)];
}
