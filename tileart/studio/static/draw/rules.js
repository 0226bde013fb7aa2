// The switches for the rules of packing, and the tally of the pieces' area against the region's.
import { h } from "../lib/dom.js";
import { rowsOfPiece } from "./catalogue.js";
import { areaOf } from "./cells.js";
import { TIME_LIMITS } from "./restore.js";
import { plural } from "./words.js";

const RULE_LABELS = {
  rotate: "Rotate: pieces may turn",
  reflect: "Reflect: pieces may flip",
  exact: "Exact: cover every cell",
};

/** Makes a checkbox for each rule, and the menu of time limits. */
export function makeRules(drawing) {
  const switches = Object.entries(RULE_LABELS).map(([rule, label]) => {
    const checkbox = h("input", { type: "checkbox", onchange: () => drawing.change({ [rule]: checkbox.checked }) });
    drawing.watch((current) => {
      checkbox.checked = current[rule];
    });
    return h("label", {}, checkbox, label);
  });
  const options = Object.entries(TIME_LIMITS).map(([value, label]) => h("option", { value }, label));
  const limitMenu = h("select", { onchange: () => drawing.change({ seconds: Number(limitMenu.value) }) }, options);
  drawing.watch((current) => {
    limitMenu.value = current.seconds;
  });
  return h(
    "div",
    { class: "rules", role: "group", "aria-label": "Rules" },
    switches,
    h("label", {}, "Give up after", limitMenu),
  );
}

/** Tells whether pieces of these sizes, in any numbers, can add up to the total. */
function canSumTo(total, sizes) {
  const sums = new Set([0]);
  // A loop over a Set also visits what is added on the way.
  for (const sum of sums) {
    for (const size of sizes) {
      if (sum + size <= total) sums.add(sum + size);
    }
  }
  return sums.has(total);
}

/** Says whether the areas allow a solution, and why. `freeSizes` are those of the pieces that may be used freely. */
function judgeAreas({ region, pieces, exact }, countedArea, freeSizes) {
  if (areaOf(region) === 0) return { fits: false, why: "Paint a region." };
  if (pieces.length === 0) return { fits: false, why: "Add some pieces." };
  const spare = areaOf(region) - countedArea;
  if (spare < 0) return { fits: false, why: `The pieces have ${plural(-spare, "cell")} too many.` };
  if (spare === 0) return { fits: true, why: "The areas match." };

  const spareCells = plural(spare, "cell");
  if (freeSizes.length === 0) {
    return { fits: !exact, why: `${spareCells} ${exact ? "would be left uncovered" : "will stay empty"}.` };
  }
  if (!exact || canSumTo(spare, freeSizes)) return { fits: true, why: `${spareCells} for the pieces marked any.` };
  return { fits: false, why: `${spareCells} cannot be split into pieces of ${freeSizes.join(" or ")}.` };
}

/** Makes the tally, which shows before any search whether the areas can match. */
export function makeTally(drawing, catalogue) {
  const piecesTotal = h("strong");
  const regionTotal = h("strong");
  const bar = h("div");
  const verdict = h("p");
  const element = h(
    "div",
    { class: "tally", role: "status", "aria-label": "Area" },
    h(
      "div",
      { class: "row spread" },
      h("span", {}, piecesTotal, " in pieces "),
      h("span", {}, regionTotal, " in region "),
    ),
    h("div", { class: "bar" }, bar),
    verdict,
  );

  drawing.watch((current) => {
    const { lattice, region, pieces } = current;
    const sizeOfPiece = (piece) => areaOf(rowsOfPiece(catalogue, lattice, piece));
    const regionArea = areaOf(region);
    const countedArea = pieces.reduce((sum, piece) => sum + sizeOfPiece(piece) * (piece.count ?? 0), 0);
    const freePieces = pieces.filter((piece) => !piece.count);
    const freeSizes = [...new Set(freePieces.map(sizeOfPiece))];
    const hasFreePieces = freePieces.length > 0;
    const { fits, why } = judgeAreas(current, countedArea, freeSizes);
    const percent = fits && hasFreePieces ? 100 : Math.min(100, (100 * countedArea) / (regionArea || 1));

    piecesTotal.textContent = countedArea.toLocaleString("en") + (hasFreePieces ? "+" : "");
    regionTotal.textContent = regionArea.toLocaleString("en");
    bar.style.width = `${percent}%`;
    verdict.textContent = why;
    element.classList.toggle("fits", fits);
  });
  return element;
}
