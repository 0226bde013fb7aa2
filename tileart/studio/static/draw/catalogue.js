// The standard pieces of every lattice, such as the pentominoes. A piece's `shape` is its rows, joined by "/".
import { call } from "../lib/api.js";
import { LATTICES } from "./lattices.js";

async function fetchStandardPieces(lattice) {
  const { families } = await call("draw/catalogue", { lattice });
  const pieces = Object.values(families).flat();
  return { families, shapes: new Map(pieces.map(({ name, shape }) => [name, shape])) };
}

/** Fetches the catalogue. For each lattice, `families` lists each family's pieces, and `shapes` finds one by name. */
export async function fetchCatalogue() {
  const entries = Object.keys(LATTICES).map(async (lattice) => [lattice, await fetchStandardPieces(lattice)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Gives the rows of a piece, whether it is a standard one or the user's own. */
export function rowsOfPiece(catalogue, lattice, piece) {
  const shape = piece.shape ?? catalogue[lattice].shapes.get(piece.name);
  return shape.split("/");
}
