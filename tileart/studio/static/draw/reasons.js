// Why a drawing has no solution, in the board's terms.
//
// The server gives a reason as `{kind, cells, facts, relaxations}`. `cells` are at fault, and `facts` holds the numbers
// for that kind. Each relaxation is a list of rules which, once they are all relaxed, are proved to allow a solution.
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

/** For each rule, what relaxing it allows, and the rule's value then. */
const RELAXED_RULES = {
  reflect: { allows: "flips", value: true },
  rotate: { allows: "turns", value: true },
  exact: { allows: "empty cells", value: false },
};
const ALL_OF = new Intl.ListFormat("en-GB", { type: "conjunction" });

/** Words a relaxation as what it `allows`, and gives the `changes` that it makes to the drawing. */
function describeRelaxation(rules) {
  return {
    allows: ALL_OF.format(rules.map((rule) => RELAXED_RULES[rule].allows)),
    changes: Object.fromEntries(rules.map((rule) => [rule, RELAXED_RULES[rule].value])),
  };
}

/** Words a reason as a `cause` and a `remedy`, with `offers` to relax the rules, each a `label` and `changes`. */
export function explainReason(reason) {
  const { cause, remedy } = EXPLANATIONS[reason.kind](reason);
  const relaxations = reason.relaxations.map(describeRelaxation);
  const offers = relaxations.map(({ allows, changes }) => ({ label: `Allow ${allows} and solve`, changes }));
  if (offers.length === 0) return { cause, remedy, offers };
  const choices = relaxations.map(({ allows }) => allows).join(", or ");
  return { cause, remedy: `${remedy} It can be solved as it is if you allow ${choices}.`, offers };
}

/** Makes a valid reason from a stored one, or gives null if it lacks something that its words need. */
export function restoreReason(stored) {
  // Earlier releases named one rule that `helps`, which they had proved only for turns and flips.
  const earlierRelaxations = ["rotate", "reflect"].includes(stored.helps) ? [[stored.helps]] : [];
  const reason = { relaxations: earlierRelaxations, ...stored };
  try {
    explainReason(reason);
    return Object.hasOwn(EXPLANATIONS, reason.kind) ? reason : null;
  } catch {
    return null;
  }
}
