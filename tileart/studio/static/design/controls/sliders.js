// The controls that have a slider or a colour well beside their box.
import { h } from "../../lib/dom.js";
import { asNumber, labelFor } from "../values.js";
import { textControl } from "./text.js";

/**
 * Makes a slider or a colour well, which is drawn empty while it has no value.
 * `preview(value)` is called as it moves, and `commit(value)` when it is let go.
 */
export function makeSliderOrWell(attributes, commit, preview) {
  const element = h("input", attributes);
  element.addEventListener("input", () => {
    preview(element.value);
    element.classList.remove("empty");
  });
  element.addEventListener("change", () => commit(element.value));
  element.addEventListener("click", () => {
    // An empty slider rests at one end, where a click is no change to the browser.
    if (element.matches("[type=range].empty")) commit(element.value);
  });

  function show(value) {
    const isBeingDragged = element.matches(":active") && !element.matches(".empty");
    if (isBeingDragged) return;
    element.classList.toggle("empty", value == null);
    element.value = value ?? attributes.min ?? "#ffffff";
  }

  return { element, show };
}

/** Makes a text box with a slider or a well before it. `toInputValue` converts the setting's value for that. */
function textWithInput(binding, attributes, toInputValue) {
  const textBox = textControl(binding);
  const input = makeSliderOrWell(attributes, binding.set, textBox.show);

  function show(value) {
    const valueInForce = value ?? binding.schema.default;
    textBox.show(value);
    input.show(valueInForce == null ? null : toInputValue(valueInForce));
    input.element.classList.toggle("unset", value == null);
  }

  return { element: [input.element, textBox.element], show };
}

/** Converts any CSS colour to `#rrggbb`, which is all that a well takes. A canvas does the converting. */
export function asHexColour(colour) {
  const context = h("canvas").getContext("2d");
  const lacksHash = /^[\da-f]{6}$/i.test(colour);
  context.fillStyle = lacksHash ? `#${colour}` : colour;
  return context.fillStyle;
}

/** Makes a slider and a box for a number from 0 to 1. */
export function shareControl(binding) {
  const label = `${labelFor(binding.path.at(-1))} slider`;
  const attributes = { type: "range", min: 0, max: 1, step: 0.01, "aria-label": label };
  return textWithInput(binding, attributes, (value) => asNumber(value, null));
}

/** Makes a well and a box for a colour. */
export function colourControl(binding) {
  const label = `${labelFor(binding.path.at(-1))} picker`;
  return textWithInput(binding, { type: "color", "aria-label": label }, asHexColour);
}
