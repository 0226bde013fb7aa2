// Shows the view that the address names. Each view is a module with a `mount(element, workspace)`.
import { call } from "./lib/api.js";
import { keepFor, remembered } from "./lib/store.js";

const VIEWS = ["design", "draw", "play"];
const mounted = new Map();

async function show(workspace, last) {
  const asked = location.hash.slice(1);
  const name = VIEWS.includes(asked) ? asked : workspace.config ? "design" : last.get();
  last.set(name);
  for (const view of VIEWS) {
    document.getElementById(`${view}-view`).hidden = view !== name;
    document.querySelector(`nav a[href="#${view}"]`).ariaCurrent = view === name ? "page" : null;
  }
  const element = document.getElementById(`${name}-view`);
  if (!mounted.has(name)) {
    mounted.set(name, import(`./${name}/${name}.js`).then((view) => view.mount(element, workspace)));
  }
  await mounted.get(name);
  element.dispatchEvent(new Event("shown"));
}

function complain(error) {
  Object.assign(document.getElementById("trouble"), { hidden: false, textContent: error.message });
}

try {
  const workspace = await call("files/list");
  keepFor(workspace.folder);
  const last = remembered("view", "design");
  addEventListener("hashchange", () => show(workspace, last).catch(complain));
  await show(workspace, last);
} catch (error) {
  complain(error);
}
