// Regions and pieces as rows of "#" (in) and "." (out).
import { sidesOf } from "./lattices.js";

export const MAX_SIDE = 60;

export const made = (columns, rows, inside) =>
  Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => (inside(r, c) ? "#" : ".")).join(""));

export const has = (rows, r, c) => rows[r]?.[c] === "#";
export const sizeOf = (rows) => [rows[0].length, rows.length];
export const resized = (rows, across, down) => made(across, down, (r, c) => has(rows, r, c));
export const cellsOf = (rows) => rows.flatMap((row, r) => [...row].flatMap((mark, c) => (mark === "#" ? [[r, c]] : [])));
export const area = (rows) => rows.join("").replaceAll(".", "").length;

export const isDrawing = (rows) =>
  Array.isArray(rows) &&
  rows.length > 0 &&
  rows.length <= MAX_SIDE &&
  rows.every((row) => typeof row === "string" && /^[#.]+$/.test(row) && row.length === rows[0].length) &&
  rows[0].length <= MAX_SIDE;

/** With these cells painted or erased. Those off the board are ignored. */
export function painted(rows, cells, inside) {
  const marks = rows.map((row) => [...row]);
  for (const [r, c] of cells) if (marks[r]?.[c]) marks[r][c] = inside ? "#" : ".";
  return marks.map((row) => row.join(""));
}

const roundedDown = (number, step) => number - (number % step);

/** Without its margins, but for a row or a column that keeps each cell lying as it did. */
export function trimmed(lattice, rows) {
  const cells = cellsOf(rows);
  const [down, across] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [top, left] = [down, across].map((lines, axis) => roundedDown(Math.min(...lines), lattice.repeat[axis]));
  return rows.slice(top, Math.max(...down) + 1).map((row) => row.slice(left, Math.max(...across) + 1));
}

/** On a board of this size, as near to its middle as the lattice allows. */
export function centred(lattice, rows, across, down) {
  const spare = [down - rows.length, across - rows[0].length];
  const [top, left] = spare.map((lines, axis) => roundedDown(Math.max(0, lines) >> 1, lattice.repeat[axis]));
  return made(across, down, (r, c) => has(rows, r - top, c - left));
}

export function isJoined(lattice, rows) {
  const reached = new Map(cellsOf(rows).slice(0, 1).map((cell) => [`${cell}`, cell]));
  for (const cell of reached.values()) {
    for (const { beyond } of sidesOf(lattice, cell)) if (has(rows, ...beyond)) reached.set(`${beyond}`, beyond);
  }
  return reached.size === area(rows);
}
