// Small square pictures of pieces and regions.
import { svg } from "../lib/dom.js";
import { cellsOf } from "./cells.js";
import { boxAround } from "./lattices.js";
import { fillPath, sidePaths } from "./paths.js";

/** The room round a shape, in cells. */
const MARGIN = 0.1;

/** Draws cells in the middle of a square, with the path `joints` over them. */
function makeThumbnail(lattice, cells, leastWidth, joints) {
  const box = boxAround(lattice, cells.length ? cells : [[0, 0]]);
  const side = Math.max(box.width, box.height, leastWidth) + 2 * MARGIN;
  const left = box.x + (box.width - side) / 2;
  const top = box.y + (box.height - side) / 2;
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `${left} ${top} ${side} ${side}`, "aria-hidden": "true" },
    svg("path", { class: "body", d: fillPath(lattice, cells) }),
    svg("path", { class: "joints", d: joints }),
  );
}

/** Draws a piece. Pieces narrower than `leastWidth` share a scale, so that their sizes compare. */
export function pieceThumbnail(lattice, rows, leastWidth = lattice.pieceWidth) {
  const cells = cellsOf(rows);
  return makeThumbnail(lattice, cells, leastWidth, sidePaths(lattice, cells).shared);
}

/** Draws a region, with the outlines of a solution's pieces if it has one. */
export function regionThumbnail(lattice, rows, placements = []) {
  const joints = placements.map(({ cells }) => sidePaths(lattice, cells).outer).join("");
  return makeThumbnail(lattice, cellsOf(rows), lattice.pieceWidth, joints);
}
