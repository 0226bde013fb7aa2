// The regions to start from. On each lattice, the usual family of pieces fills the first four.
import { isPainted, makeRows } from "./cells.js";
import { LATTICES, centreOf } from "./lattices.js";

const allWithin = (least, most, ...numbers) => numbers.every((number) => number >= least && number <= most);

/** Adds an empty cell all round. That shifts hexagons and triangles, so their rows below are written as shifted. */
function addMargin(rows) {
  return makeRows(rows[0].length + 2, rows.length + 2, (row, column) => isPainted(rows, row - 1, column - 1));
}

/** Paints the cells whose centres pass `isInside(x, y)`, measured from the origin. */
function traceShape(lattice, [columnCount, rowCount], [originX, originY], isInside) {
  return makeRows(columnCount, rowCount, (row, column) => {
    const [x, y] = centreOf(lattice, [row, column]);
    return isInside(x - originX, y - originY);
  });
}

/** Counts how many rows a point lies from the origin, in three directions that are a third of a turn apart. */
function rowsAway(x, y) {
  return [(2 * y) / Math.sqrt(3), x - y / Math.sqrt(3), -x - y / Math.sqrt(3)];
}

const hexagonRadius = (x, y) => Math.max(...rowsAway(x, y).map(Math.abs));

/** Tells whether a point is in a six-pointed star, which is two triangles that point opposite ways. */
function isInStar(x, y) {
  const rowsToSide = 3;
  const distances = rowsAway(x, y);
  return distances.every((rows) => rows < rowsToSide) || distances.every((rows) => rows > -rowsToSide);
}

const { hex, triangle } = LATTICES;

export const STARTS = {
  square: {
    Rectangle: addMargin(makeRows(10, 6, () => true)),
    "Square with a hole": addMargin(makeRows(8, 8, (row, column) => !allWithin(3, 4, row, column))),
    "Cut corners": addMargin(makeRows(8, 8, (row, column) => row % 7 !== 0 || column % 7 !== 0)),
    Window: addMargin(makeRows(9, 7, (row, column) => row !== 3 || !allWithin(3, 5, column))),
    Heart: addMargin([
      "..###...###..",
      ".#####.#####.",
      "#############",
      "#############",
      "#############",
      ".###########.",
      "..#########..",
      "...#######...",
      "....#####....",
      ".....###.....",
    ]),
    Ring: addMargin(makeRows(20, 20, (row, column) => allWithin(4.8, 10, Math.hypot(row - 9.5, column - 9.5)))),
  },
  hex: {
    Honeycomb: addMargin(["######", ".#####", "######", ".#####", "######"]),
    Parallelogram: addMargin([".#######", ".#######", "#######.", "#######."]),
    "Hexagon with a hole": addMargin([".#####.", ".######", "###.###", ".######", ".#####."]),
    Beehive: addMargin([".###.", ".####", "#####", ".####", "#####", ".####", ".###."]),
    Triangle: traceShape(hex, [18, 18], centreOf(hex, [11, 8]), (x, y) => Math.max(...rowsAway(x, y)) < 5.5),
    Ring: traceShape(hex, [19, 19], centreOf(hex, [9, 9]), (x, y) => allWithin(3.5, 8.5, hexagonRadius(x, y))),
  },
  triangle: {
    Rhombus: addMargin(makeRows(19, 6, (row, column) => allWithin(1, 12, column - row))),
    Parallelogram: addMargin(makeRows(23, 4, (row, column) => allWithin(1, 18, column - row))),
    Trapezium: addMargin(makeRows(23, 4, (row, column) => allWithin(4 - row, 18 + row, column))),
    Chevron: addMargin(makeRows(17, 6, (row, column) => allWithin(2, 13, column - [2, 1, 0, 0, 1, 2][row]))),
    Star: traceShape(triangle, [23, 14], triangle.corners(7, 11)[0], isInStar),
    Ring: traceShape(triangle, [33, 16], triangle.corners(8, 16)[0], (x, y) => allWithin(3, 7, hexagonRadius(x, y))),
  },
};
