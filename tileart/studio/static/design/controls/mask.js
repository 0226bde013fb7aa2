// A mask, which has one source: a named shape, several by turns, a picture, words or drawn cells.
// A config may give the source alone, as in `mask: heart`. The controls work on the long form, `{shape: heart}`.
import { h } from "../../lib/dom.js";
import { isDrawnCells, isGiven, isMapping, lookUp, normaliseName, withoutKeys } from "../values.js";
import { bindKey, makeRow } from "./row.js";

const SOURCE_LABELS = { shape: "Shape", shapes: "Several", image: "Picture", text: "Words", cells: "Drawn" };
const SOURCES = Object.keys(SOURCE_LABELS);

const sourceOf = (keys) => SOURCES.find((source) => isGiven(keys, source));

/** Gives the functions that turn a mask into its long form and back. */
function makeNotation(shapeNames) {
  /** Tells whether a value is `mixed`, a list of words, or shapes' names with commas. Drawn rows have no letters. */
  function namesSeveral(value) {
    if (Array.isArray(value)) return value.some((entry) => /[a-z]{2}/i.test(entry));
    const [first, ...others] = String(value).split(",");
    return normaliseName(value) === "mixed" || (others.length > 0 && shapeNames.includes(normaliseName(first)));
  }

  function expand(value) {
    if (value == null) return {};
    if (isMapping(value)) return value;
    if (namesSeveral(value)) return { shapes: value };
    if (shapeNames.includes(normaliseName(value))) return { shape: value };
    return isDrawnCells(value) ? { cells: value } : { image: value };
  }

  /** Keeps one source, and just its value if that says all. A source that was just set replaces the others. */
  function shorten(keys, changedKey) {
    const isNewSource = SOURCES.includes(changedKey) && isGiven(keys, changedKey);
    const source = isNewSource ? changedKey : sourceOf(keys);
    if (!source) return null;
    const uselessKeys = SOURCES.filter((key) => key !== source);
    if (source !== "text") uselessKeys.push("font");
    const kept = withoutKeys(keys, uselessKeys);
    const value = lookUp(kept, source);
    const readsBackAlone = source !== "text" && source in expand(value);
    return Object.keys(kept).length === 1 && readsBackAlone ? value : kept;
  }

  return { expand, shorten };
}

/** Puts a menu that adds a shape below the box for several. */
function withShapeMenu({ set }, box, shapeNames) {
  const options = ["mixed", ...shapeNames].map((name) => h("option", { value: name }, name));
  const heading = h("option", { value: "" }, "Add a shape…");
  const menu = h("select", { "aria-label": "Add a shape", onchange: addShape }, heading, options);

  function addShape() {
    const name = menu.value;
    menu.value = "";
    const othersIn = (old) => [old ?? []].flat().flatMap((entry) => entry.split(/\s*,\s*/));
    set((old) => (name === "mixed" ? name : [...othersIn(old).filter((other) => other !== "mixed"), name]));
  }

  return { element: h("div", { class: "stack" }, box.element, menu), show: box.show };
}

/** Makes a tab for each source, and the rows for the mask's keys. `controlFor(binding)` makes each row's control. */
export function maskControl(binding, { properties }, controlFor) {
  const notation = makeNotation(properties.shape.enum);
  let keys = {};
  /** The tab that the user has opened. The config knows nothing of it until that source has a value. */
  let wantedSource = null;

  const rows = Object.entries(properties).map(([key, schema]) => {
    const keyBinding = bindKey(binding, key, key === "shape" ? { ...schema, blank: "None" } : schema, notation);
    const box = controlFor(keyBinding);
    const control = key === "shapes" ? withShapeMenu(keyBinding, box, properties.shape.enum) : box;
    return { key, ...makeRow(keyBinding, control, SOURCE_LABELS[key]) };
  });
  const sourceRows = rows.filter(({ key }) => SOURCES.includes(key));
  const optionRows = rows.filter(({ key }) => !SOURCES.includes(key));
  const tabs = SOURCES.map((source) => h("button", { onclick: () => openTab(source) }, SOURCE_LABELS[source]));

  function openTab(source) {
    wantedSource = source;
    showApplicableRows();
  }

  function showApplicableRows() {
    const source = sourceOf(keys);
    const openSource = wantedSource ?? source;
    const isOpenSourceInUse = source !== undefined && source === openSource;
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = SOURCES[index] === openSource;
    for (const { key, element } of sourceRows) element.hidden = key !== openSource;
    for (const { key, element } of optionRows)
      element.hidden = !isOpenSourceInUse || (key === "font" && source !== "text");
  }

  function show(value) {
    const newKeys = notation.expand(value);
    if (sourceOf(newKeys) !== sourceOf(keys)) wantedSource = null;
    keys = newKeys;
    for (const row of rows) row.show(lookUp(keys, row.key));
    showApplicableRows();
  }

  const tabBar = h("div", { class: "chips even", role: "group", "aria-labelledby": `${binding.id}-label` }, tabs);
  const rowElements = [...sourceRows, ...optionRows].map((row) => row.element);
  return { element: h("div", { class: "stack" }, tabBar, rowElements), show, wide: true };
}
