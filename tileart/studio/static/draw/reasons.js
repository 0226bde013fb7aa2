// Why a drawing has no solution, in the board's terms. The solver gives `{kind, cells, facts, helps}`.
import { plural } from "./words.js";

const CHANGE = "Change the region or the pieces.";
const where = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

/** For each kind, the cause and the remedy. */
const WORDS = {
  area: ({ facts }) => [
    `The pieces cover ${plural(facts.pieces, "cell")}, and the region has ${facts.region.toLocaleString("en")}.`,
    facts.pieces > facts.region ? "Enlarge the region, or use fewer pieces." : "Shrink the region, or add pieces.",
  ],
  indivisible: ({ facts }) => [`${plural(facts.area, "cell")} cannot be split into pieces of ${facts.sizes.join(" or ")}.`, CHANGE],
  island: ({ cells }) => [`No choice of pieces covers the marked island of ${plural(cells.length, "cell")}, at ${where(cells[0])}.`, CHANGE],
  misfit: ({ facts }) => [`Piece ${facts.piece} fits nowhere.`, "Enlarge the region, or leave the piece out."],
  unreachable: ({ cells }) => [
    cells.length === 1
      ? `No piece fits over the marked cell, at ${where(cells[0])}.`
      : `No piece fits over the ${cells.length} marked cells, of which the first is at ${where(cells[0])}.`,
    CHANGE,
  ],
  parity: ({ cells, facts }) => [
    `Coloured as a checkerboard, the region has ${plural(cells.length, "cell")} of one colour and ${facts.others} of the other. ` +
      "However these pieces lie, they cover other numbers.",
    CHANGE,
  ],
  exhausted: () => ["Every arrangement was tried, and none works.", CHANGE],
  nothing_fits: () => ["No piece fits anywhere in the region.", "Enlarge the region, or add smaller pieces."],
};

/** `remedy` takes the place of the usual one where the solver has proved it. */
const HELP = {
  reflect: { remedy: "Allowing flips would solve it.", label: "Allow flips and solve", changes: { reflect: true } },
  rotate: { remedy: "Allowing turns would solve it.", label: "Allow turns and solve", changes: { rotate: true } },
  exact: { label: "Allow empty cells and solve", changes: { exact: false } },
};

/** The `cause` and `remedy`, with a button's `label` and the `changes` that it makes if a rule is worth relaxing. */
export function explained(reason) {
  const [cause, remedy] = WORDS[reason.kind](reason);
  return { cause, remedy, ...HELP[reason.helps] };
}

/** Whether a stored reason has all that its words need. */
export function isReason(reason) {
  try {
    return Object.hasOwn(WORDS, reason.kind) && Boolean(explained(reason));
  } catch {
    return false;
  }
}
