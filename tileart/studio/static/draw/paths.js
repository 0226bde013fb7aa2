// Cells as SVG path data.

/** Heights are rounded to one part in this many, so that two cells write a shared corner alike. */
const PRECISION = 1e4;

const formatPoint = ([x, y]) => `${x} ${Math.round(y * PRECISION) / PRECISION}`;
const cornersOf = (lattice, cell) => lattice.corners(...cell).map(formatPoint);

/** Gives a path that fills these cells. */
export function fillPath(lattice, cells) {
  return cells.map((cell) => `M${cornersOf(lattice, cell).join("L")}z`).join("");
}

/** Gives two paths: `outer`, of the sides that only one of the cells has, and `shared`, of those that two have. */
export function sidePaths(lattice, cells) {
  const outer = new Set();
  const shared = [];
  for (const cell of cells) {
    const corners = cornersOf(lattice, cell);
    for (const [index, to] of corners.entries()) {
      const from = corners.at(index - 1);
      const side = `M${from}L${to}`;
      // A neighbour runs along the same side in the other direction.
      const neighboursSide = `M${to}L${from}`;
      if (outer.has(neighboursSide)) {
        outer.delete(neighboursSide);
        shared.push(side);
      } else {
        outer.add(side);
      }
    }
  }
  return { outer: [...outer].join(""), shared: shared.join("") };
}
