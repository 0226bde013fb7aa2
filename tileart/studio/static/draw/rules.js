// The switches, and the tally of the pieces' area against the region's.
import { h } from "../lib/dom.js";
import { rowsOf } from "./catalogue.js";
import { area } from "./cells.js";
import { TIME_LIMITS } from "./restore.js";
import { plural } from "./words.js";

const SWITCHES = { rotate: "Rotate: pieces may turn", reflect: "Reflect: pieces may flip", exact: "Exact: cover every cell" };

export function rules(drawing) {
  const switches = Object.entries(SWITCHES).map(([rule, words]) => {
    const box = h("input", { type: "checkbox", onchange: () => drawing.change({ [rule]: box.checked }) });
    drawing.watch((now) => (box.checked = now[rule]));
    return h("label", {}, box, words);
  });
  const limit = h(
    "select",
    { onchange: () => drawing.change({ seconds: Number(limit.value) }) },
    Object.entries(TIME_LIMITS).map(([value, words]) => h("option", { value }, words)),
  );
  drawing.watch((now) => (limit.value = now.seconds));
  return h("div", { class: "rules", role: "group", "aria-label": "Rules" }, switches, h("label", {}, "Give up after", limit));
}

/** Whether the areas allow a solution, and why. */
function verdict(spare, unlimited, exact) {
  if (spare < 0) return [false, `The pieces have ${plural(-spare, "cell")} too many.`];
  if (spare === 0) return [true, "The areas match."];
  if (!unlimited.length) return [!exact, `${plural(spare, "cell")} ${exact ? "would be left uncovered" : "will stay empty"}.`];
  const sums = new Set([0]);
  for (const sum of sums) for (const size of unlimited) if (sum + size <= spare) sums.add(sum + size);
  if (!exact || sums.has(spare)) return [true, `${plural(spare, "cell")} for the pieces marked any.`];
  return [false, `${plural(spare, "cell")} cannot be split into pieces of ${unlimited.join(" or ")}.`];
}

export function tally(drawing, catalogue) {
  const [covered, room, bar, words] = [h("strong"), h("strong"), h("div"), h("p")];
  const element = h(
    "div",
    { class: "tally", role: "status", "aria-label": "Area" },
    h("div", { class: "row spread" }, h("span", {}, covered, " in pieces "), h("span", {}, room, " in region ")),
    h("div", { class: "bar" }, bar),
    words,
  );
  drawing.watch(({ lattice, region, pieces, exact }) => {
    const areaOf = (piece) => area(rowsOf(catalogue, lattice, piece));
    const cells = area(region);
    const counted = pieces.reduce((sum, piece) => sum + areaOf(piece) * (piece.count ?? 0), 0);
    const unlimited = [...new Set(pieces.filter((piece) => !piece.count).map(areaOf))];
    const missing = !cells ? "Paint a region." : !pieces.length && "Add some pieces.";
    const [fits, why] = missing ? [false, missing] : verdict(cells - counted, unlimited, exact);
    covered.textContent = counted.toLocaleString("en") + (unlimited.length ? "+" : "");
    room.textContent = cells.toLocaleString("en");
    bar.style.width = `${fits && unlimited.length ? 100 : Math.min(100, (100 * counted) / (cells || 1))}%`;
    words.textContent = why;
    element.classList.toggle("fits", fits);
  });
  return element;
}
