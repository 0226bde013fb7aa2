// Regions and pieces as rows of text, in which "#" is a painted cell and "." an empty one. Rows are never changed in
// place, so a part of the page can tell by identity whether it must draw them again.
import { neighboursOf } from "./lattices.js";

/** The most rows or columns. The server has the same limit. */
export const MAX_SIDE = 60;

const markFor = (paints) => (paints ? "#" : ".");
const roundDown = (number, step) => number - (number % step);

/** Makes rows in which a cell is painted if `paints(row, column)`. */
export function makeRows(columnCount, rowCount, paints) {
  const makeRow = (row) => Array.from({ length: columnCount }, (_, column) => markFor(paints(row, column))).join("");
  return Array.from({ length: rowCount }, (_, row) => makeRow(row));
}

/** Tells whether a cell is painted. One that is off the board is not. */
export function isPainted(rows, row, column) {
  return rows[row]?.[column] === "#";
}

/** Gives the numbers of columns and of rows. */
export function sizeOf(rows) {
  return [rows[0].length, rows.length];
}

/**
 * Gives a region on a board of another size, which grows and shrinks at the right and the bottom.
 * Painted cells that fall off the board are kept in `offBoard`, and come back when it is large enough again.
 */
export function resizeBoard({ region, offBoard }, columnCount, rowCount) {
  const wasPainted = (row, column) => isPainted(region, row, column) || isPainted(offBoard ?? [], row, column);
  const fallsOff = (row, column) => wasPainted(row, column) && (row >= rowCount || column >= columnCount);
  const fallen = makeRows(MAX_SIDE, MAX_SIDE, fallsOff);
  return { region: makeRows(columnCount, rowCount, wasPainted), offBoard: areaOf(fallen) > 0 ? fallen : null };
}

/** Lists the painted cells, each as `[row, column]`. */
export function cellsOf(rows) {
  const cells = [];
  for (const [row, marks] of rows.entries()) {
    for (let column = 0; column < marks.length; column += 1) {
      if (isPainted(rows, row, column)) cells.push([row, column]);
    }
  }
  return cells;
}

/** Counts the painted cells. */
export function areaOf(rows) {
  return rows.join("").replaceAll(".", "").length;
}

/** Tells whether a stored value is rows of one length, within the limit of size. */
export function isRows(rows) {
  if (!Array.isArray(rows) || rows.length === 0 || rows.length > MAX_SIDE) return false;
  const isRow = (row) => typeof row === "string" && /^[#.]+$/.test(row) && row.length === rows[0].length;
  return rows.every(isRow) && rows[0].length <= MAX_SIDE;
}

/** Gives the rows with these cells painted, or erased if `paints` is false. Cells off the board are ignored. */
export function paintCells(rows, cells, paints) {
  const marks = rows.map((row) => [...row]);
  for (const [row, column] of cells) {
    if (marks[row]?.[column]) marks[row][column] = markFor(paints);
  }
  return marks.map((row) => row.join(""));
}

/** Removes the empty margins. A row or a column of them stays if the shape would change without it. */
export function trimRows(lattice, rows) {
  const cells = cellsOf(rows);
  const usedRows = cells.map(([row]) => row);
  const usedColumns = cells.map(([, column]) => column);
  const top = roundDown(Math.min(...usedRows), lattice.repeat.rows);
  const left = roundDown(Math.min(...usedColumns), lattice.repeat.columns);
  const bottom = Math.max(...usedRows);
  const right = Math.max(...usedColumns);
  return rows.slice(top, bottom + 1).map((row) => row.slice(left, right + 1));
}

/** Puts a shape on a board of this size, as near to its middle as the lattice allows. */
export function centreRows(lattice, rows, columnCount, rowCount) {
  const marginFor = (spare, repeat) => roundDown(Math.floor(Math.max(0, spare) / 2), repeat);
  const top = marginFor(rowCount - rows.length, lattice.repeat.rows);
  const left = marginFor(columnCount - rows[0].length, lattice.repeat.columns);
  return makeRows(columnCount, rowCount, (row, column) => isPainted(rows, row - top, column - left));
}

/** Tells whether the painted cells are all joined side to side, by a flood fill from the first. */
export function isConnected(lattice, rows) {
  const [first] = cellsOf(rows);
  if (!first) return true;
  const reached = new Map([[String(first), first]]);
  // A loop over a Map also visits what is added on the way.
  for (const cell of reached.values()) {
    for (const neighbour of neighboursOf(lattice, cell)) {
      if (isPainted(rows, ...neighbour)) reached.set(String(neighbour), neighbour);
    }
  }
  return reached.size === areaOf(rows);
}
