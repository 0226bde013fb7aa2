// The studio's page. It shows one of three views, which the end of the address names, as in `#draw`.
//
//   design/   Edit a config with controls or as YAML, and see its picture. Start at design/design.js.
//   draw/     Paint a region, and pack it with pieces. Start at draw/draw.js.
//   play/     Play an edge puzzle or a maze. Start at play/play.js.
//   lib/      What the views share: calling the server, building elements, and keeping work in the browser.
//
// There is no framework and no build step. Each view exports `mount(element, workspace)`, which runs the first time
// that the view is shown. Its element then gets a "shown" event each time. A part of a view is made by a function that
// keeps the part's state in its own variables, and returns its element with the functions that update it.
//
// The page knows little of tiles. It asks the server's tasks (../tasks/) to read configs, solve and draw.
import * as design from "./design/design.js";
import * as draw from "./draw/draw.js";
import { call } from "./lib/api.js";
import { preference, useFolder } from "./lib/store.js";
import * as play from "./play/play.js";

const VIEWS = { design, draw, play };
const SERVER_GONE =
  "The studio is not running. Start it again with tileart studio, and this page will carry on. " +
  "Your work is kept in this browser.";

const banner = document.getElementById("trouble");
/** The promise that each view's `mount` gave, by the view's name. */
const mounted = new Map();
/** The studio's `folder`, and the `config` that it was started with, if any. */
let workspace = null;

/** Picks the view that the address names, or else the last one used. A config to open calls for Design. */
function chooseView() {
  const lastView = preference("view");
  const candidates = [location.hash.slice(1), workspace.config ? "design" : lastView.get()];
  const name = candidates.find((view) => Object.hasOwn(VIEWS, view)) ?? "design";
  lastView.set(name);
  // A reload shows this tab's view, whatever other tabs have shown since.
  history.replaceState(null, "", `#${name}`);
  return name;
}

async function showView() {
  workspace ??= await call("files/list");
  useFolder(workspace.folder);
  const name = chooseView();
  for (const view of Object.keys(VIEWS)) {
    document.getElementById(`${view}-view`).hidden = view !== name;
    document.querySelector(`nav a[href="#${view}"]`).ariaCurrent = view === name ? "page" : null;
  }

  const element = document.getElementById(`${name}-view`);
  if (!mounted.has(name)) mounted.set(name, VIEWS[name].mount(element, workspace));
  try {
    await mounted.get(name);
  } catch (error) {
    // The next attempt starts afresh.
    mounted.delete(name);
    element.replaceChildren();
    throw error;
  }
  element.dispatchEvent(new Event("shown"));
}

/** Shows trouble that concerns the whole page. Empty text hides the banner. */
function setBanner(text) {
  banner.hidden = !text;
  banner.textContent = text;
}

async function showViewOrError() {
  try {
    await showView();
  } catch (error) {
    setBanner(error.status === "offline" ? SERVER_GONE : error.message);
  }
}

addEventListener("hashchange", showViewOrError);
addEventListener("forbidden", (event) => setBanner(event.detail));
addEventListener("server-gone", () => {
  // The event repeats, and a screen reader would read the banner out each time that it was set.
  if (banner.textContent !== SERVER_GONE) setBanner(SERVER_GONE);
});
addEventListener("server-back", () => {
  setBanner("");
  showViewOrError();
});
await showViewOrError();
