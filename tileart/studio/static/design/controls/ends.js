// The pictures at a maze's ends: one of our pairs, or the user's own files.
// The value is a pair's first word, "mixed", "none", or two pictures, as a list or as `{start, finish}`.
// It may also be a list of pairs, as a children's book has for its word hunt, which is shown as "mixed".
import { h } from "../../lib/dom.js";
import { isMapping, lookUp, normaliseBoolean, normaliseName } from "../values.js";
import { fileControl } from "./files.js";
import { menuControl } from "./menus.js";

const ENDS = ["start", "finish"];
const WORDS_FOR_BOOLEANS = { true: "mixed", false: "none" };

function isListOfPairs(value) {
  return Array.isArray(value) && Array.isArray(value[0]);
}

/** Gives the two pictures that a value names one by one, or null if it names a pair. */
function ownPictures(value) {
  if (Array.isArray(value)) return isListOfPairs(value) ? null : value;
  return isMapping(value) ? ENDS.map((end) => lookUp(value, end)) : null;
}

/** Makes a menu of pairs. Choosing "My own…" adds a file control for each end. */
export function endsControl(binding) {
  const { id, path, context } = binding;
  const { pairs } = binding.schema;
  const allPairs = Object.entries(pairs);
  const [usualPair] = allPairs;

  function labelOf(word) {
    if (word === "none") return "None";
    if (word === "mixed") return "Mixed pairs";
    if (word === "own") return "My own…";
    return `${word} and ${pairs[word]}`;
  }

  /** Writes any value as two pictures, so that one of them can be changed. */
  function asTwoPictures(value) {
    return ownPictures(value) ?? allPairs.find(([start]) => start === normaliseName(value)) ?? usualPair;
  }

  function makeEndControl(end, index) {
    const schema = { type: "string", files: "picture", examples: allPairs.flat() };
    const set = (picture) => binding.set((old) => asTwoPictures(old).with(index, picture ?? usualPair[index]));
    return fileControl(
      { id: `${id}-${end}`, path: [...path, end], schema, set, context },
      { "aria-label": `Picture at the ${end}` },
    );
  }

  const choosePair = (word) => binding.set(word === "own" ? asTwoPictures : word);
  const words = ["none", "mixed", ...Object.keys(pairs), "own"];
  // A handout's default follows from its age, so only a poster's is in the schema.
  const menuSchema = binding.schema.default ? { default: "none" } : {};
  const menu = menuControl({ id, path, schema: menuSchema, set: choosePair, context }, words, labelOf);
  const endControls = ENDS.map(makeEndControl);

  function show(value) {
    const pictures = ownPictures(value);
    if (pictures) menu.show("own");
    else if (isListOfPairs(value)) menu.show("mixed");
    else menu.show(WORDS_FOR_BOOLEANS[normaliseBoolean(value)] ?? value);
    for (const [index, control] of endControls.entries()) {
      control.show(pictures?.[index]);
      control.element.hidden = !pictures;
    }
    menu.element.closest(".field")?.classList.toggle("wide", Boolean(pictures));
  }

  return {
    element: h(
      "div",
      { class: "stack" },
      menu.element,
      endControls.map((control) => control.element),
    ),
    show,
  };
}
