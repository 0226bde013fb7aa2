// Passing a config from one view to another, within this tab.
import { inThisTab } from "./store.js";

/** `config` is `{text, path}`. */
export function handTo(view, config) {
  inThisTab(`${view}.incoming`).set(config);
  location.hash = view;
}

/** Calls `take` whenever the view is shown with a config waiting for it. */
export function onHandover(view, element, take) {
  const incoming = inThisTab(`${view}.incoming`);
  element.addEventListener("shown", () => {
    const config = incoming.get();
    incoming.set(null);
    if (config) take(config);
  });
}
