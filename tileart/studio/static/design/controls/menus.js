// The controls that choose among words: menus and toggles.
import { h } from "../../lib/dom.js";
import { asText, isSameName, labelFor, normaliseBoolean, normaliseName } from "../values.js";
import { watchOffers } from "./offers.js";
import { usualOf } from "./schema.js";

const YES_AND_NO = { true: "Yes", false: "No" };

const inPlainWords = (word) => YES_AND_NO[word] ?? word;

/** Makes a menu of words. Its first option leaves the setting out. */
export function menuControl(binding, words, labelOf = inPlainWords) {
  const { id, schema, set } = binding;
  const blankOption = h("option", { value: "" });
  const options = words.map((word) => h("option", { value: word }, labelOf(word)));
  // This one shows a value that the config has and the menu has not.
  const unlistedOption = h("option", { hidden: true });
  const element = h("select", { id, onchange: () => set(element.value || null) }, blankOption, options, unlistedOption);
  const offers = watchOffers(binding, element, () => options.map((option) => [option, option.value]));

  function blankLabel(value) {
    // While the config gives a value, the survey cannot say what would stand in its place.
    const usual = value == null ? usualOf(binding) : schema.default;
    const word = words.find((word) => isSameName(word, usual));
    return word ? `${labelOf(word)} (default)` : (schema.blank ?? "Automatic");
  }

  function show(value) {
    blankOption.textContent = blankLabel(value);
    unlistedOption.textContent = asText(value);
    unlistedOption.value = asText(value);
    if (value == null) element.value = "";
    else element.value = wordFor(value, words) ?? unlistedOption.value;
    element.classList.toggle("unset", value == null);
    offers.refresh();
  }

  return { element, show };
}

/** Finds the word that a value spells, if any. */
function wordFor(value, words) {
  return words.find((word) => isSameName(word, value) || word === normaliseBoolean(value));
}

/** Makes a menu of Yes and No. */
export function booleanControl(binding) {
  return menuControl(binding, Object.keys(YES_AND_NO));
}

/**
 * Makes the control for a setting that is yes, no or something more exact, as a tray's size is.
 * `makeControl(binding, attributes)` makes the one for that, beside the menu.
 */
export function yesNoOrControl(binding, makeControl) {
  const { id, schema, path } = binding;
  const words = [...new Set([...Object.keys(YES_AND_NO), ...(schema.examples ?? [])])];
  const isOnAtFirst = Boolean(schema.default);
  const menuSchema = schema.default == null ? {} : { default: isOnAtFirst };
  const menu = menuControl({ ...binding, schema: menuSchema }, words);
  const placeholder = schema.files ? "Or drop a file" : "number";
  const exactSchema = { placeholder, ...schema, examples: [], default: isOnAtFirst ? schema.default : null };
  const label = `${labelFor(path.at(-1))}, exactly`;
  const exact = makeControl({ ...binding, id: `${id}-exactly`, schema: exactSchema }, { "aria-label": label });

  function show(value) {
    const isExact = value != null && !wordFor(value, words);
    menu.show(isExact ? "As given" : value);
    exact.show(isExact ? value : null);
  }

  const element = [menu.element, exact.element].flat();
  return { element: exact.wide ? h("div", { class: "stack" }, element) : element, show, wide: exact.wide };
}

function chosenWords(value) {
  if (Array.isArray(value)) return value.map(normaliseName);
  const words = asText(value).match(/\w+/g) ?? [];
  return words.map(normaliseName);
}

/** Makes a button for each word, of which any number may be chosen. At first, the usual ones are. */
export function togglesControl(binding, words) {
  const { id, set } = binding;
  const buttons = words.map((word) => h("button", { id: `${id}-${word}`, onclick: () => set(toggled(word)) }, word));
  const element = h("div", { class: "chips", role: "group", "aria-labelledby": `${id}-label` }, buttons);
  const offers = watchOffers(binding, element, listOffers);
  let chosen = [];

  /** Gives the value with one word added or taken away. */
  function toggled(word) {
    const newWords = chosen.includes(word) ? chosen.filter((other) => other !== word) : [...chosen, word];
    return newWords.length ? newWords : null;
  }

  function listOffers() {
    const offers = words.map((word, index) => [buttons[index], toggled(word)]);
    return offers.filter(([button]) => button.ariaPressed !== "true");
  }

  function show(value) {
    chosen = chosenWords(value ?? usualOf(binding));
    for (const [index, button] of buttons.entries()) button.ariaPressed = chosen.includes(words[index]);
    element.classList.toggle("usual", value == null);
    offers.refresh();
  }

  return { element, show, wide: true };
}
