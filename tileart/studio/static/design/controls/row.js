// A row: a control with its label, its description and a button that clears it.
// It is greyed, and says why, while its setting does not apply.
import { h } from "../../lib/dom.js";
import { applyChange, labelFor, lookUp, normaliseName, withKeys } from "../values.js";
import { holdsEmptiedBox } from "./text.js";

const withoutBackticks = (text) => text.replaceAll("`", "");

/** Writes a setting's path in one spelling, by which an error finds its row. */
export function settingKey(path) {
  return path.map(normaliseName).join(".");
}

/** Words a path for a screen reader, which counts a list's items from 1. */
function pathInWords(path) {
  const steps = path.map((step) => (Number.isInteger(step) ? step + 1 : step));
  return steps.join(" ").replaceAll("_", " ");
}

/** Makes the row for a control. */
export function makeRow(binding, control, label = labelFor(binding.path.at(-1))) {
  const { id, path, schema, set, context } = binding;
  const about = schema.description && withoutBackticks(schema.description);
  const clearButton = h(
    "button",
    { class: "clear", "aria-label": `Clear ${pathInWords(path)}`, title: "Back to the default", onclick: clear },
    "×",
  );
  const inputs = h("fieldset", { class: "inputs", role: "none" }, control.element);
  const idleNote = h("p", { class: "why quiet" });
  const element = h(
    "div",
    { class: control.wide ? "field wide" : "field", "data-setting": settingKey(path) },
    h("label", { for: id, id: `${id}-label`, title: about }, label),
    inputs,
    clearButton,
    idleNote,
  );
  if (about) {
    element.append(h("p", { class: "about quiet", id: `${id}-about` }, about));
    element.querySelector(`#${id}`)?.setAttribute("aria-describedby", `${id}-about`);
  }

  function clear() {
    // The button is about to be hidden, so the focus moves first.
    inputs.querySelector("input, select, textarea, button").focus();
    set(null);
  }

  function show(value) {
    // With its value gone, a control might hide the very box that is being typed in.
    if (holdsEmptiedBox(inputs)) return;
    control.show(value);
    element.classList.toggle("given", value != null);
    const reason = context.whyNotApplicable(path);
    idleNote.textContent = reason ? `Does not apply: ${withoutBackticks(reason)}.` : "";
    element.classList.toggle("idle", Boolean(reason));
    // A value that is already there can still be changed or cleared.
    inputs.disabled = Boolean(reason) && value == null;
  }

  return { element, show, handles: control.handles };
}

/**
 * Makes the binding for one key of a value that is always written whole, such as a mask.
 * `expand(value)` gives that value as a mapping, and `shorten(mapping, changedKey)` gives what to write back.
 */
export function bindKey(binding, key, schema, { expand, shorten }) {
  function set(change) {
    return binding.set((old) => {
      const keys = expand(old);
      const value = applyChange(change, lookUp(keys, key));
      return shorten(withKeys(keys, { [key]: value }), key);
    });
  }
  return { id: `${binding.id}-${key}`, path: [...binding.path, key], schema, set, context: binding.context };
}
