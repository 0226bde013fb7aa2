// Difficulty: a text box with a slider for one level, or with two for a series of mazes that gets harder.
import { h } from "../../lib/dom.js";
import { asNumber, normaliseName } from "../values.js";
import { makeSliderOrWell } from "./sliders.js";
import { textControl } from "./text.js";

const GRADE_RANGE = { type: "range", min: 1, max: 10, step: 0.5 };
const NUMBER_OR_WORD = /\d+(?:\.\d+)?|[a-z]+/gi;

/** Reads the `first` and `last` grade of `7`, `easy..hard` or a list. Each is undefined if there is none. */
function readGrades(value, gradesByName) {
  function gradeOf(word) {
    const name = normaliseName(word);
    return Object.hasOwn(gradesByName, name) ? gradesByName[name] : asNumber(word, null);
  }
  const text = [value ?? []].flat().join(" ");
  const words = text.match(NUMBER_OR_WORD) ?? [];
  const grades = words.map(gradeOf).filter(Boolean);
  return { first: grades[0], last: grades.at(-1) };
}

/** Makes the control for one level, or for a series. */
export function levelsControl(binding, isSeries) {
  const gradesByName = binding.context.catalogue.grades;
  const textBox = textControl(binding, { placeholder: isSeries ? "1 to 10, hard, or 2..9" : "1 to 10, or hard" });
  let shownValue = null;

  /** Gives the value with its "first" or "last" grade moved. That pushes the other one along, if they would cross. */
  function moveEnd(value, end, grade) {
    if (!isSeries) return String(grade);
    const { first = grade, last = grade } = readGrades(value, gradesByName);
    const low = end === "first" ? grade : Math.min(first, grade);
    const high = end === "last" ? grade : Math.max(last, grade);
    return low === high ? String(low) : `${low}..${high}`;
  }

  function makeSliderLine(end, caption) {
    const label = caption ? `${caption} maze’s difficulty` : "Difficulty slider";
    const commit = (grade) => binding.set((old) => moveEnd(old, end, Number(grade)));
    const preview = (grade) => textBox.show(moveEnd(shownValue, end, Number(grade)));
    const slider = makeSliderOrWell({ ...GRADE_RANGE, "aria-label": label }, commit, preview);
    const element = h("div", { class: "sliding" }, caption && h("span", { class: "quiet" }, caption), slider.element);
    return { end, slider, element };
  }

  const lines = isSeries
    ? [makeSliderLine("first", "First"), makeSliderLine("last", "Last")]
    : [makeSliderLine("first")];
  const scale = h(
    "div",
    { class: "scale quiet", "aria-hidden": "true" },
    h("span", {}, "Easier"),
    h("span", {}, "Harder"),
  );
  const element = h(
    "div",
    { class: isSeries ? "stack levels series" : "stack levels" },
    textBox.element,
    lines.map((line) => line.element),
    scale,
  );

  function show(value) {
    shownValue = value;
    textBox.show(value);
    const grades = readGrades(value, gradesByName);
    for (const { end, slider } of lines) slider.show(grades[end]);
  }

  return { element, show };
}
