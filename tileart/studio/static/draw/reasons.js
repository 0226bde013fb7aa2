// Why a drawing has no solution, in the board's terms.
//
// The solver gives a reason as `{kind, cells, facts, helps}`. `cells` are at fault, `facts` holds the numbers for that
// kind, and `helps` names a rule that is worth relaxing.
import { plural } from "./words.js";

const CHANGE_SOMETHING = "Change the region or the pieces.";
const cellName = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

/** For each kind of reason, a function that gives the cause and the remedy. */
const EXPLANATIONS = {
  area: ({ facts }) => ({
    cause: `The pieces cover ${plural(facts.pieces, "cell")}, and the region has ${facts.region.toLocaleString("en")}.`,
    remedy:
      facts.pieces > facts.region ? "Enlarge the region, or use fewer pieces." : "Shrink the region, or add pieces.",
  }),
  indivisible: ({ facts }) => ({
    cause: `${plural(facts.area, "cell")} cannot be split into pieces of ${facts.sizes.join(" or ")}.`,
    remedy: CHANGE_SOMETHING,
  }),
  island: ({ cells }) => ({
    cause: `No choice of pieces covers the marked island of ${plural(cells.length, "cell")}, at ${cellName(cells[0])}.`,
    remedy: CHANGE_SOMETHING,
  }),
  misfit: ({ facts }) => ({
    cause: `Piece ${facts.piece} fits nowhere.`,
    remedy: "Enlarge the region, or leave the piece out.",
  }),
  unreachable: ({ cells }) => ({
    cause:
      cells.length === 1
        ? `No piece fits over the marked cell, at ${cellName(cells[0])}.`
        : `No piece fits over the ${cells.length} marked cells, of which the first is at ${cellName(cells[0])}.`,
    remedy: CHANGE_SOMETHING,
  }),
  parity: ({ cells, facts }) => ({
    cause:
      `Coloured as a checkerboard, the region has ${plural(cells.length, "cell")} of one colour ` +
      `and ${facts.others} of the other. However these pieces lie, they cover other numbers.`,
    remedy: CHANGE_SOMETHING,
  }),
  exhausted: () => ({
    cause: "Every arrangement was tried, and none works.",
    remedy: CHANGE_SOMETHING,
  }),
  nothing_fits: () => ({
    cause: "No piece fits anywhere in the region.",
    remedy: "Enlarge the region, or add smaller pieces.",
  }),
};

/** For each rule, the offer to relax it. It has a remedy of its own where the solver has proved that it helps. */
const RELAXATIONS = {
  reflect: { remedy: "Allowing flips would solve it.", label: "Allow flips and solve", changes: { reflect: true } },
  rotate: { remedy: "Allowing turns would solve it.", label: "Allow turns and solve", changes: { rotate: true } },
  exact: { label: "Allow empty cells and solve", changes: { exact: false } },
};

/** Words a reason as a `cause` and a `remedy`. If a rule is worth relaxing, a button's `label` and `changes` follow. */
export function explainReason(reason) {
  return { ...EXPLANATIONS[reason.kind](reason), ...RELAXATIONS[reason.helps] };
}

/** Tells whether a stored reason has all that its words need, by trying to word it. */
export function isReason(reason) {
  try {
    explainReason(reason);
    return Object.hasOwn(EXPLANATIONS, reason.kind);
  } catch {
    return false;
  }
}
