// Small pictures of pieces and regions.
import { svg } from "../lib/dom.js";
import { cellsOf } from "./cells.js";
import { boxAround } from "./lattices.js";
import { fillPath, sidePaths } from "./paths.js";

function picture(lattice, cells, leastWidth, joints) {
  const box = boxAround(lattice, cells.length ? cells : [[0, 0]]);
  const side = Math.max(box.width, box.height, leastWidth) + 0.2;
  const viewBox = `${box.x + (box.width - side) / 2} ${box.y + (box.height - side) / 2} ${side} ${side}`;
  return svg(
    "svg",
    { class: "thumbnail", viewBox, "aria-hidden": "true" },
    svg("path", { class: "body", d: fillPath(lattice, cells) }),
    svg("path", { class: "joints", d: joints }),
  );
}

/** Small pieces share a scale, so that their sizes compare. */
export function pieceThumbnail(lattice, rows, leastWidth = lattice.pieceWidth) {
  const cells = cellsOf(rows);
  return picture(lattice, cells, leastWidth, sidePaths(lattice, cells).shared);
}

/** With the outlines of a solution's pieces, if it has one. */
export function regionThumbnail(lattice, rows, placements = []) {
  const joints = placements.map(({ cells }) => sidePaths(lattice, cells).outer).join("");
  return picture(lattice, cellsOf(rows), lattice.pieceWidth, joints);
}
