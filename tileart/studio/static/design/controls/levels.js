// Difficulty: a slider for one level, or two for a series that gets harder.
import { h } from "../../lib/dom.js";
import { asNumber, squash } from "../values.js";
import { aid, typed } from "./simple.js";

export function levels(place, isSeries) {
  const { grades } = place.context.catalogue;
  const text = typed(place, { placeholder: isSeries ? "1 to 10, hard, or 2..9" : "1 to 10, or hard" });

  /** The first and last grade of `7`, `easy..hard` or a list. */
  function ends(value) {
    const words = [value ?? []].flat().join(" ").match(/\d+(?:\.\d+)?|[a-z]+/gi) ?? [];
    const found = words.map((word) => (Object.hasOwn(grades, squash(word)) ? grades[squash(word)] : asNumber(word, null))).filter(Boolean);
    return found.length ? [found[0], found.at(-1)] : [null, null];
  }

  /** A moved end pushes the other along. */
  const moved = (end, grade) => (old) => {
    const other = (isSeries && ends(old)[1 - end]) || grade;
    const [low, high] = end ? [Math.min(other, grade), grade] : [grade, Math.max(other, grade)];
    return low === high ? String(low) : `${low}..${high}`;
  };
  let held = null;
  const names = isSeries ? ["First", "Last"] : ["Difficulty"];
  const sliders = names.map((name, end) => aid(
    { type: "range", min: 1, max: 10, step: 0.5, "aria-label": isSeries ? `${name} maze’s difficulty` : "Difficulty slider" },
    (grade) => place.set(moved(end, Number(grade))), (grade) => text.show(moved(end, Number(grade))(held))));
  const scale = h("div", { class: "scale quiet", "aria-hidden": "true" }, h("span", {}, "Easier"), h("span", {}, "Harder"));
  const lines = sliders.map((slider, n) => h("div", { class: "sliding" }, isSeries && h("span", { class: "quiet" }, names[n]), slider.element));
  function show(value) {
    text.show((held = value));
    sliders.forEach((slider, end) => slider.show(ends(value)[end]));
  }
  return { element: h("div", { class: isSeries ? "stack levels series" : "stack levels" }, text.element, lines, scale), show };
}
