// Where the cells of each lattice lie, as on the server.
// A cell is `[row, column]`, a point is `[x, y]`, and a tile is 1 wide.
import { distance, pointAlong } from "../lib/maths.js";

/** How far apart the rows of hexagons or of triangles are. */
const ROW_PITCH = Math.sqrt(3) / 2;
/** Each corner's place across, in cells, and down, in thirds of the rows' pitch. */
// prettier-ignore
const HEXAGON_CORNERS = [[0.5, 0], [1, 1], [1, 3], [0.5, 4], [0, 3], [0, 1]];
/** How many points of a drag are looked at, for each cell's width of its length. */
const SAMPLES_PER_CELL = 20;

function squareCorners(row, column) {
  return [
    [column, row],
    [column + 1, row],
    [column + 1, row + 1],
    [column, row + 1],
  ];
}

function hexagonCorners(row, column) {
  const isOddRow = row % 2 !== 0;
  const left = isOddRow ? column + 0.5 : column;
  const top = row * ROW_PITCH;
  return HEXAGON_CORNERS.map(([across, thirds]) => [left + across, top + (thirds * ROW_PITCH) / 3]);
}

function triangleCorners(row, column) {
  const left = column / 2;
  const top = row * ROW_PITCH;
  const bottom = (row + 1) * ROW_PITCH;
  const pointsUp = (row + column) % 2 === 0;
  if (pointsUp)
    return [
      [left + 0.5, top],
      [left + 1, bottom],
      [left, bottom],
    ];
  return [
    [left, top],
    [left + 1, top],
    [left + 0.5, bottom],
  ];
}

/**
 * The lattices that can be drawn on.
 *
 * - `corners(row, column)` runs clockwise, and all other geometry follows from it.
 * - `pitch` is how far apart the rows and the columns are.
 * - `repeat` is by how many rows and columns a shape can slide and stay the same shape.
 * - `sketchpad` is the size of the board on which a piece is drawn.
 * - `pieceWidth` is the room that a usual piece needs in a thumbnail.
 */
export const LATTICES = {
  square: {
    title: "Squares",
    noun: "square",
    usualFamily: "pentominoes",
    icon: ["##", "##"],
    corners: squareCorners,
    pitch: { rows: 1, columns: 1 },
    repeat: { rows: 1, columns: 1 },
    sketchpad: { rows: 10, columns: 10 },
    pieceWidth: 5,
  },
  hex: {
    title: "Hexagons",
    noun: "hexagon",
    usualFamily: "tetrahexes",
    icon: [".#", "##"],
    corners: hexagonCorners,
    pitch: { rows: ROW_PITCH, columns: 1 },
    repeat: { rows: 2, columns: 1 },
    sketchpad: { rows: 10, columns: 9 },
    pieceWidth: 4.2,
  },
  triangle: {
    title: "Triangles",
    noun: "triangle",
    usualFamily: "hexiamonds",
    icon: ["..#.", ".###"],
    corners: triangleCorners,
    pitch: { rows: ROW_PITCH, columns: 0.5 },
    repeat: { rows: 2, columns: 2 },
    sketchpad: { rows: 7, columns: 13 },
    pieceWidth: 3.2,
  },
};

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Finds the centre of a cell. */
export function centreOf(lattice, cell) {
  const corners = lattice.corners(...cell);
  return [mean(corners.map(([x]) => x)), mean(corners.map(([, y]) => y))];
}

/** Finds the cell that holds a point, even off the board. On these lattices it is the one with the nearest centre. */
export function cellAt(lattice, [x, y]) {
  const row = Math.floor(y / lattice.pitch.rows);
  const column = Math.floor(x / lattice.pitch.columns);
  const candidates = [
    [row - 1, column - 1],
    [row - 1, column],
    [row, column - 1],
    [row, column],
  ];
  const distances = candidates.map((cell) => distance([x, y], centreOf(lattice, cell)));
  return candidates[distances.indexOf(Math.min(...distances))];
}

/** Lists the cells beyond a cell's sides. Each one's centre is this one's, mirrored in the side that they share. */
export function neighboursOf(lattice, cell) {
  const corners = lattice.corners(...cell);
  const [centreX, centreY] = centreOf(lattice, cell);
  return corners.map(([fromX, fromY], side) => {
    const [toX, toY] = corners[(side + 1) % corners.length];
    return cellAt(lattice, [fromX + toX - centreX, fromY + toY - centreY]);
  });
}

/** Lists the cells under a straight line, with repeats, so that a quick drag leaves no gaps. */
export function cellsAlong(lattice, from, to) {
  const steps = Math.ceil(SAMPLES_PER_CELL * distance(from, to)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => cellAt(lattice, pointAlong(from, to, step, steps)));
}

/** Finds the smallest `{x, y, width, height}` that holds these cells. */
export function boxAround(lattice, cells) {
  const corners = cells.flatMap((cell) => lattice.corners(...cell));
  const xs = corners.map(([x]) => x);
  const ys = corners.map(([, y]) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}
