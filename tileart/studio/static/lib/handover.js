// Passing a config from one view to another, within this tab. It waits in the tab's storage until that view is shown.
import { tabValue } from "./store.js";

/** Shows another view, and gives it a config, which is `{text, path}`. */
export function handTo(view, config) {
  tabValue(`${view}.incoming`).set(config);
  location.hash = view;
}

/** Calls `take(config)` whenever the view is shown with a config waiting for it. */
export function onHandover(view, element, take) {
  const incoming = tabValue(`${view}.incoming`);
  element.addEventListener("shown", () => {
    const config = incoming.get();
    incoming.set(null);
    if (config) take(config);
  });
}
