// A control with its label, its description and a button that clears it. It is greyed while its setting does not apply.
import { h } from "../../lib/dom.js";
import { applied, inside, squash, titled, withKeys } from "../values.js";

export function row(place, control, label = titled(place.path.at(-1))) {
  const { id, path, schema, set, context } = place;
  const about = schema.description?.replaceAll("`", "");
  const name = `Clear ${path.map((step) => (Number.isInteger(step) ? step + 1 : step)).join(" ").replaceAll("_", " ")}`;
  const clear = h("button", { class: "clear", "aria-label": name, title: "Back to the default" }, "×");
  const inputs = h("fieldset", { class: "inputs", role: "none" }, control.element);
  const why = h("p", { class: "why quiet" });
  const element = h("div", { class: control.wide ? "field wide" : "field", "data-setting": path.map(squash).join(".") },
    h("label", { for: id, id: `${id}-label`, title: about }, label), inputs, clear, why,
    about && h("p", { class: "about quiet", id: `${id}-about` }, about));
  clear.onclick = () => (element.querySelector(".inputs :is(input, select, textarea, button)").focus(), set(null));
  if (about) element.querySelector(`#${id}`)?.setAttribute("aria-describedby", `${id}-about`);
  function show(value) {
    control.show(value);
    element.classList.toggle("given", value != null);
    const because = context.whyIdle(path);
    why.textContent = because ? `Does not apply: ${because.replaceAll("`", "")}.` : "";
    element.classList.toggle("idle", Boolean(because));
    // A value that is already there can still be changed or cleared.
    inputs.disabled = Boolean(because) && value == null;
  }
  return { element, show, handles: control.handles };
}

/** The place of a key within a value that is written whole. `spelledOut` gives that value as a mapping. */
export function within(place, key, schema, spelledOut, tidied) {
  const asList = (text) => text.replace(/^\[|]$/g, "").split(",").map((item) => item.trim().replace(/^["']|["']$/g, ""));
  const set = (change, isList) => place.set((old) => {
    const whole = spelledOut(old);
    return tidied(withKeys(whole, { [key]: isList ? asList(change) : applied(change, inside(whole, key)) }), key);
  });
  return { ...place, id: `${place.id}-${key}`, path: [...place.path, key], schema, set };
}
