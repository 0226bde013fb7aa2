// Where the cells of each lattice lie, as on the server. A cell is `[row, column]`, a point is `[x, y]`, and a tile is 1 wide.

const PITCH = Math.sqrt(3) / 2;

function hexagon(row, column) {
  const [x, y] = [column + (row & 1) / 2, row * PITCH];
  const offsets = [[0.5, 0], [1, 1], [1, 3], [0.5, 4], [0, 3], [0, 1]];
  return offsets.map(([across, thirds]) => [x + across, y + (thirds * PITCH) / 3]);
}

function triangle(row, column) {
  const [x, top, bottom] = [column / 2, row * PITCH, (row + 1) * PITCH];
  const pointsUp = (row + column) % 2 === 0;
  return pointsUp ? [[x + 0.5, top], [x + 1, bottom], [x, bottom]] : [[x, top], [x + 1, top], [x + 0.5, bottom]];
}

/**
 * `corners` run clockwise, and all else follows from them. `pitch` is the height of a row and the width of a column.
 * `repeat` is the rows and columns by which a shape can slide and stay the same shape.
 * `sketchpad` is the columns and rows on which a piece is drawn, and `pieceWidth` the room that a usual piece needs.
 */
export const LATTICES = {
  square: {
    title: "Squares", noun: "square", usualFamily: "pentominoes", icon: ["##", "##"],
    corners: (row, column) => [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]],
    pitch: [1, 1], repeat: [1, 1], sketchpad: [10, 10], pieceWidth: 5,
  },
  hex: {
    title: "Hexagons", noun: "hexagon", usualFamily: "tetrahexes", icon: [".#", "##"],
    corners: hexagon, pitch: [PITCH, 1], repeat: [2, 1], sketchpad: [9, 10], pieceWidth: 4.2,
  },
  triangle: {
    title: "Triangles", noun: "triangle", usualFamily: "hexiamonds", icon: ["..#.", ".###"],
    corners: triangle, pitch: [PITCH, 0.5], repeat: [2, 2], sketchpad: [13, 7], pieceWidth: 3.2,
  },
};

export function centreOf(lattice, cell) {
  const corners = lattice.corners(...cell);
  return [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
}

/** On these lattices, the cell that holds a point is the one with the nearest centre. It may be off the board. */
export function cellAt(lattice, [x, y]) {
  const [row, column] = [Math.floor(y / lattice.pitch[0]), Math.floor(x / lattice.pitch[1])];
  const near = [row - 1, row].flatMap((r) => [[r, column - 1], [r, column]]);
  const distances = near.map((cell) => centreOf(lattice, cell)).map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
  return near[distances.indexOf(Math.min(...distances))];
}

/** Each side's ends, and the cell beyond it. */
export function sidesOf(lattice, cell) {
  const [corners, centre] = [lattice.corners(...cell), centreOf(lattice, cell)];
  return corners.map((from, side) => {
    const to = corners[(side + 1) % corners.length];
    const mirroredCentre = [0, 1].map((axis) => from[axis] + to[axis] - centre[axis]);
    return { from, to, beyond: cellAt(lattice, mirroredCentre) };
  });
}

/** The cells under a straight line, so that a quick drag leaves no gaps. */
export function cellsAlong(lattice, from, to) {
  const steps = Math.ceil(20 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  const pointAt = (step) => from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => cellAt(lattice, pointAt(step)));
}

export function boxAround(lattice, cells) {
  const corners = cells.flatMap((cell) => lattice.corners(...cell));
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
