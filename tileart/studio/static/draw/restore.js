// What a drawing holds, and how a valid one is made from whatever the browser has stored.
//
// A puzzle is `{region, offBoard, pieces, rotate, reflect, exact, answer}`. `offBoard` has the painted cells that the
// board has become too small to show, as rows like the region's, or is null. A piece is `{name, count}`, with a `shape`
// if it is the user's own, and a count of null is any.
//
// A drawing is the puzzle on its `lattice`, with the other lattices' puzzles `aside`, the time limit in `seconds`, and
// for each lattice the unfinished piece in `sketches`.
import { isRows } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { restoreReason } from "./reasons.js";
import { STARTS } from "./starts.js";

export const MAX_COPIES = 100_000;
export const TIME_LIMITS = { 2: "2 seconds", 10: "10 seconds", 60: "1 minute", 600: "10 minutes", 3600: "1 hour" };
const USUAL_SECONDS = 60;

/**
 * The answer before any search. `seen` has a mark, which is a hash, for each solution shown so far. `seenAll` is set
 * once a search has proved that there is no other. `gaveUp` names the task that ran out of time.
 */
export const NO_ANSWER = { solution: null, seen: [], seenAll: false, counts: null, reason: null, gaveUp: null };

const isText = (value) => typeof value === "string";
const isWhole = (value) => Number.isInteger(value) && value >= 0;
const isListOf = (value, isItem) => Array.isArray(value) && value.every(isItem);
const isCell = (cell) => isListOf(cell, isWhole) && cell.length === 2;
const isPlacement = (placement) => isText(placement?.name) && isListOf(placement.cells, isCell);
const isCount = (count) => count === null || (Number.isInteger(count) && count > 0 && count <= MAX_COPIES);

function isSolution(solution) {
  return isWhole(solution?.seed) && isWhole(solution.spare) && isListOf(solution.placements, isPlacement);
}

/** Tells whether a stored value is a list of solutions' marks. */
export function isMarks(marks) {
  return isListOf(marks, (mark) => /^[0-9a-f]{16}$/.test(mark));
}

/** Tells whether a stored value is an unfinished piece. */
export function isSketch(sketch) {
  return isRows(sketch?.rows) && isText(sketch.name);
}

function restoreAnswer(stored) {
  const hasSolution = isSolution(stored?.solution) && isMarks(stored.seen);
  const hasCounts = isText(stored?.counts?.count) && isText(stored.counts.distinct);
  const hasReason = isListOf(stored?.reason?.cells, isCell);
  return {
    solution: hasSolution ? stored.solution : null,
    seen: hasSolution ? stored.seen : [],
    seenAll: hasSolution && stored.seenAll === true,
    counts: hasCounts ? stored.counts : null,
    reason: hasReason ? restoreReason(stored.reason) : null,
    gaveUp: ["solve", "count"].includes(stored?.gaveUp) ? stored.gaveUp : null,
  };
}

function restorePiece(stored, standardShapes) {
  if (!isText(stored?.name) || !isCount(stored.count)) return null;
  const { name, count, shape } = stored;
  if (isText(shape)) return isRows(shape.split("/")) ? { name, count, shape } : null;
  return standardShapes.has(name) ? { name, count } : null;
}

function restorePieces(stored, { families, shapes }, lattice) {
  if (!Array.isArray(stored)) {
    const usualPieces = families[lattice.usualFamily].filter((piece) => !piece.mirror);
    return usualPieces.map(({ name }) => ({ name, count: 1 }));
  }
  const pieces = stored.map((piece) => restorePiece(piece, shapes)).filter(Boolean);
  const oneForEachName = new Map(pieces.map((piece) => [piece.name, piece]));
  return [...oneForEachName.values()];
}

/** Makes a valid puzzle from a stored one. With nothing stored, it has the lattice's first shape and usual pieces. */
export function restorePuzzle(stored, lattice, catalogue) {
  const [firstShape] = Object.values(STARTS[lattice]);
  return {
    region: isRows(stored?.region) ? stored.region : firstShape,
    offBoard: isRows(stored?.offBoard) ? stored.offBoard : null,
    pieces: restorePieces(stored?.pieces, catalogue[lattice], LATTICES[lattice]),
    rotate: stored?.rotate !== false,
    reflect: stored?.reflect !== false,
    exact: stored?.exact !== false,
    answer: restoreAnswer(stored?.answer),
  };
}

function onlyKnownLattices(stored) {
  return Object.fromEntries(Object.entries(stored ?? {}).filter(([key]) => Object.hasOwn(LATTICES, key)));
}

/** Makes a valid drawing from a stored one. What is `aside` and in `sketches` is checked when it is taken up. */
export function restoreDrawing(stored, catalogue) {
  const lattice = Object.keys(LATTICES).includes(stored?.lattice) ? stored.lattice : "square";
  const offeredSeconds = Object.keys(TIME_LIMITS).map(Number);
  return {
    lattice,
    ...restorePuzzle(stored, lattice, catalogue),
    seconds: offeredSeconds.includes(stored?.seconds) ? stored.seconds : USUAL_SECONDS,
    aside: onlyKnownLattices(stored?.aside),
    sketches: onlyKnownLattices(stored?.sketches),
  };
}
