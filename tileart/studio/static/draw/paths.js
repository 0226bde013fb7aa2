// Cells as SVG paths.

const written = ([x, y]) => `${x} ${Math.round(y * 1e4) / 1e4}`;
const cornersOf = (lattice, cell) => lattice.corners(...cell).map(written);

export const fillPath = (lattice, cells) => cells.map((cell) => `M${cornersOf(lattice, cell).join("L")}z`).join("");

/** The sides that only one of the cells has, and those that two of them share. */
export function sidePaths(lattice, cells) {
  const [outer, shared] = [new Set(), []];
  for (const corners of cells.map((cell) => cornersOf(lattice, cell))) {
    corners.forEach((to, place) => {
      const from = corners.at(place - 1);
      // A neighbour runs along the same side in the other direction.
      if (outer.delete(`M${to}L${from}`)) shared.push(`M${from}L${to}`);
      else outer.add(`M${from}L${to}`);
    });
  }
  return { outer: [...outer].join(""), shared: shared.join("") };
}
