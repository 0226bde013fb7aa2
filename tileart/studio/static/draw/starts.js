// The regions to start from. On each lattice, the usual family of pieces fills the first four.
import { has, made } from "./cells.js";
import { LATTICES, centreOf } from "./lattices.js";

const within = (least, most, ...numbers) => numbers.every((number) => number >= least && number <= most);

/** With a margin all round. It moves hexagons and triangles, so their rows below are written as they lie within it. */
const framed = (rows) => made(rows[0].length + 2, rows.length + 2, (r, c) => has(rows, r - 1, c - 1));

/** The cells whose centres pass a test, which is given their place from `origin`. */
const traced = (lattice, [columns, rows], origin, inside) =>
  made(columns, rows, (r, c) => inside(...centreOf(lattice, [r, c]).map((value, axis) => value - origin[axis])));

/** How many rows a point lies from the origin, in three directions that are a third of a turn apart. */
const rowsAway = (x, y) => [(2 * y) / Math.sqrt(3), x - y / Math.sqrt(3), -x - y / Math.sqrt(3)];
const hexagonRadius = (x, y) => Math.max(...rowsAway(x, y).map(Math.abs));
const isInStar = (x, y) => [1, -1].some((way) => rowsAway(x, y).every((rows) => way * rows < 3));

const { hex, triangle } = LATTICES;

export const STARTS = {
  square: {
    Rectangle: framed(made(10, 6, () => true)),
    "Square with a hole": framed(made(8, 8, (r, c) => !within(3, 4, r, c))),
    "Cut corners": framed(made(8, 8, (r, c) => r % 7 || c % 7)),
    Window: framed(made(9, 7, (r, c) => r !== 3 || !within(3, 5, c))),
    Heart: framed([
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
    Ring: framed(made(20, 20, (r, c) => within(4.8, 10, Math.hypot(r - 9.5, c - 9.5)))),
  },
  hex: {
    Honeycomb: framed(["######", ".#####", "######", ".#####", "######"]),
    Parallelogram: framed([".#######", ".#######", "#######.", "#######."]),
    "Hexagon with a hole": framed([".#####.", ".######", "###.###", ".######", ".#####."]),
    Beehive: framed([".###.", ".####", "#####", ".####", "#####", ".####", ".###."]),
    Triangle: traced(hex, [18, 18], centreOf(hex, [11, 8]), (x, y) => Math.max(...rowsAway(x, y)) < 5.5),
    Ring: traced(hex, [19, 19], centreOf(hex, [9, 9]), (x, y) => within(3.5, 8.5, hexagonRadius(x, y))),
  },
  triangle: {
    Rhombus: framed(made(19, 6, (r, c) => within(1, 12, c - r))),
    Parallelogram: framed(made(23, 4, (r, c) => within(1, 18, c - r))),
    Trapezium: framed(made(23, 4, (r, c) => within(4 - r, 18 + r, c))),
    Chevron: framed(made(17, 6, (r, c) => within(2, 13, c - [2, 1, 0, 0, 1, 2][r]))),
    Star: traced(triangle, [23, 14], triangle.corners(7, 11)[0], isInStar),
    Ring: traced(triangle, [33, 16], triangle.corners(8, 16)[0], (x, y) => within(3, 7, hexagonRadius(x, y))),
  },
};
