// What is drawn over the board, in units of one cell: the challenge's line, and a sign at every fault.
import { svg } from "../lib/dom.js";

const path = (name, d) => svg("path", { class: name, d });
const strokes = (lines) => lines.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join("");

export const lineMarks = (line) => (line.length ? [path("casing", strokes(line)), path("line", strokes(line))] : []);

/** A bar along the edge, with a cross in a disc. */
function mismatch([first, second], size) {
  const [x, y] = [((first % size) + (second % size) + 1) / 2, (Math.floor(first / size) + Math.floor(second / size) + 1) / 2];
  const bar = second - first === 1 ? "M0 -.43V.43" : "M-.43 0H.43";
  return svg("g", { class: "mismatch", transform: `translate(${x} ${y})` },
    path("halo", bar), path("bar", bar), svg("circle", { r: 0.135 }), path("sign", "M-.05 -.05l.1 .1m0 -.1l-.1 .1"));
}

/** The line turns to dashes, with an exclamation mark in a triangle. */
function broken({ along }) {
  const [x, y] = [(along[0] + along[2]) / 2, (along[1] + along[3]) / 2];
  return svg("g", { class: "break" }, path("halo", strokes([along])), path("bar", strokes([along])),
    svg("g", { transform: `translate(${x} ${y})` },
      path("badge", "M0 -.17L.16 .115H-.16Z"), path("sign", "M0 -.065V.005M0 .062v.001")));
}

export const faultMarks = ({ mismatches, breaks }, size) => [
  ...breaks.map(broken),
  ...mismatches.map((pair) => mismatch(pair, size)),
];
