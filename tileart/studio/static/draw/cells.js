// Regions and pieces as rows of "#" (in) and "." (out).

export const MAX_SIDE = 60;

export const made = (columns, rows, inside) =>
  Array.from({ length: rows }, (_, r) => Array.from({ length: columns }, (_, c) => (inside(r, c) ? "#" : ".")).join(""));

export const has = (rows, r, c) => rows[r]?.[c] === "#";
export const resized = (rows, across, down) => made(across, down, (r, c) => has(rows, r, c));
export const cellsOf = (rows) => rows.flatMap((row, r) => [...row].flatMap((mark, c) => (mark === "#" ? [[r, c]] : [])));
export const area = (rows) => rows.join("").replaceAll(".", "").length;

export const isDrawing = (rows) =>
  Array.isArray(rows) &&
  rows.length > 0 &&
  rows.length <= MAX_SIDE &&
  rows.every((row) => typeof row === "string" && /^[#.]+$/.test(row) && row.length === rows[0].length) &&
  rows[0].length <= MAX_SIDE;

/** With a line of cells set, so that a quick drag leaves no gaps. */
export function stroked(rows, from, to, inside) {
  const marks = rows.map((row) => [...row]);
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  for (let step = 0; step <= steps; step++) {
    const [r, c] = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps));
    if (marks[r]?.[c]) marks[r][c] = inside ? "#" : ".";
  }
  return marks.map((row) => row.join(""));
}

export function trimmed(rows) {
  const cells = cellsOf(rows);
  const [down, across] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const kept = rows.slice(Math.min(...down), Math.max(...down) + 1);
  return kept.map((row) => row.slice(Math.min(...across), Math.max(...across) + 1));
}

const around = (r, c) => [[r - 1, c], [r, c + 1], [r + 1, c], [r, c - 1]];

export function isJoined(rows) {
  const reached = new Map(cellsOf(rows).slice(0, 1).map((cell) => [`${cell}`, cell]));
  for (const cell of reached.values()) {
    for (const next of around(...cell)) if (has(rows, ...next)) reached.set(`${next}`, next);
  }
  return reached.size === area(rows);
}

export const fillPath = (rows) => cellsOf(rows).map(([r, c]) => `M${c} ${r}h1v1h-1z`).join("");

export const outlinePath = (rows) =>
  cellsOf(rows)
    .flatMap(([r, c]) => {
      const sides = [`M${c} ${r}h1`, `M${c + 1} ${r}v1`, `M${c} ${r + 1}h1`, `M${c} ${r}v1`];
      return around(r, c).map((next, side) => (has(rows, ...next) ? "" : sides[side]));
    })
    .join("");

const framed = (rows) => made(rows[0].length + 2, rows.length + 2, (r, c) => has(rows, r - 1, c - 1));
const within = (least, most, ...numbers) => numbers.every((number) => number >= least && number <= most);

/** The twelve pentominoes fill the first four. */
export const STARTS = {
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
};
