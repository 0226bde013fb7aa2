// The standard pieces of every lattice.
import { call } from "../lib/api.js";
import { LATTICES } from "./lattices.js";

async function standardPieces(lattice) {
  const { families } = await call("draw/catalogue", { lattice });
  return { families, shapes: new Map(Object.values(families).flat().map(({ name, shape }) => [name, shape])) };
}

/** For each lattice, `families` lists each family's pieces, and `shapes` finds a shape by its name. */
export async function fetchCatalogue() {
  const entries = Object.keys(LATTICES).map(async (lattice) => [lattice, await standardPieces(lattice)]);
  return Object.fromEntries(await Promise.all(entries));
}

export const rowsOf = (catalogue, lattice, piece) => (piece.shape ?? catalogue[lattice].shapes.get(piece.name)).split("/");
