// What a drawing holds, and how a sound one is made from whatever the browser has stored.
//
// A puzzle is `{region, pieces, rotate, reflect, exact, answer}`. A piece is `{name, count}`, with a `shape` if it is the
// user's own, and a count of null is any. A drawing is the puzzle on its `lattice`, with the other lattices' puzzles
// `aside`, the time limit in `seconds`, and for each lattice the unfinished piece in `sketches`.
import { isDrawing } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { isReason } from "./reasons.js";
import { STARTS } from "./starts.js";

export const MAX_COPIES = 100_000;
export const TIME_LIMITS = { 2: "2 seconds", 10: "10 seconds", 60: "1 minute", 600: "10 minutes", 3600: "1 hour" };

/** `seen` marks the solutions shown so far, and `seenAll` is set once a search has proved that there is no other. */
export const NO_ANSWER = { solution: null, seen: [], seenAll: false, counts: null, reason: null, gaveUp: null };

const isWhole = (number) => Number.isInteger(number) && number >= 0;
const isCells = (cells) => Array.isArray(cells) && cells.every((cell) => Array.isArray(cell) && cell.length === 2 && cell.every(isWhole));
const isPlacement = (placement) => typeof placement?.name === "string" && isCells(placement.cells);
const isSolution = (found) =>
  isWhole(found?.seed) && isWhole(found.spare) && Array.isArray(found.placements) && found.placements.every(isPlacement);

export const isMarks = (marks) => Array.isArray(marks) && marks.every((mark) => /^[0-9a-f]{16}$/.test(mark));
export const isSketch = (sketch) => isDrawing(sketch?.rows) && typeof sketch.name === "string";

function restoredAnswer(stored) {
  const solved = isSolution(stored?.solution) && isMarks(stored.seen);
  const counted = [stored?.counts?.count, stored?.counts?.distinct].every((text) => typeof text === "string");
  return {
    solution: solved ? stored.solution : null,
    seen: solved ? stored.seen : [],
    seenAll: solved && stored.seenAll === true,
    counts: counted ? stored.counts : null,
    reason: isReason(stored?.reason) && isCells(stored.reason.cells) ? stored.reason : null,
    gaveUp: ["solve", "count"].includes(stored?.gaveUp) ? stored.gaveUp : null,
  };
}

function restoredPieces(stored, { families, shapes }, lattice) {
  if (!Array.isArray(stored)) {
    return families[lattice.usualFamily].filter((piece) => !piece.mirror).map(({ name }) => ({ name, count: 1 }));
  }
  const isPiece = (piece) =>
    typeof piece?.name === "string" &&
    (piece.count === null || (Number.isInteger(piece.count) && piece.count > 0 && piece.count <= MAX_COPIES)) &&
    (typeof piece.shape === "string" ? isDrawing(piece.shape.split("/")) : shapes.has(piece.name));
  const tidy = ({ name, count, shape }) => [name, typeof shape === "string" ? { name, count, shape } : { name, count }];
  return [...new Map(stored.filter(isPiece).map(tidy)).values()];
}

/** With nothing stored, it is the lattice's first shape and usual pieces. */
export const restoredPuzzle = (stored, lattice, catalogue) => ({
  region: isDrawing(stored?.region) ? stored.region : Object.values(STARTS[lattice])[0],
  pieces: restoredPieces(stored?.pieces, catalogue[lattice], LATTICES[lattice]),
  rotate: stored?.rotate !== false,
  reflect: stored?.reflect !== false,
  exact: stored?.exact !== false,
  answer: restoredAnswer(stored?.answer),
});

const byLattice = (stored) => Object.fromEntries(Object.entries(stored ?? {}).filter(([key]) => Object.hasOwn(LATTICES, key)));

/** What is `aside` and in `sketches` is checked when it is taken up. */
export function restored(stored, catalogue) {
  const lattice = Object.keys(LATTICES).includes(stored?.lattice) ? stored.lattice : "square";
  return {
    lattice,
    ...restoredPuzzle(stored, lattice, catalogue),
    seconds: Object.keys(TIME_LIMITS).map(Number).includes(stored?.seconds) ? stored.seconds : 60,
    aside: byLattice(stored?.aside),
    sketches: byLattice(stored?.sketches),
  };
}
