// Shows the view that the address names. Each view is a module with a `mount(element, workspace)`.
import * as design from "./design/design.js";
import * as draw from "./draw/draw.js";
import { call } from "./lib/api.js";
import { keepFor, remembered } from "./lib/store.js";
import * as play from "./play/play.js";

const VIEWS = { design, draw, play };
const GONE = "The studio is not running. Start it again with tileart studio, and this page will carry on. Your work is kept in this browser.";
const UNKEPT = "This browser has no room to keep your work. Save or download it, or discard some earlier work.";
const [mounted, trouble] = [new Map(), document.getElementById("trouble")];
let workspace = null;

async function show() {
  workspace ??= await call("files/list");
  keepFor(workspace.folder);
  const [asked, last] = [location.hash.slice(1), remembered("view")];
  const name = [asked, !workspace.config && last.get(), "design"].find((view) => Object.hasOwn(VIEWS, view));
  last.set(name);
  // A reload shows this tab's view, whatever other tabs have shown since.
  history.replaceState(null, "", `#${name}`);
  for (const view of Object.keys(VIEWS)) {
    document.getElementById(`${view}-view`).hidden = view !== name;
    document.querySelector(`nav a[href="#${view}"]`).ariaCurrent = view === name ? "page" : null;
  }
  const element = document.getElementById(`${name}-view`);
  if (!mounted.has(name)) mounted.set(name, VIEWS[name].mount(element, workspace));
  try {
    await mounted.get(name);
  } catch (error) {
    mounted.delete(name);
    element.replaceChildren();
    throw error;
  }
  element.dispatchEvent(new Event("shown"));
}

const complain = (text) => Object.assign(trouble, { hidden: !text, textContent: text });
const showOrComplain = () => show().catch((error) => complain(error.status === "offline" ? GONE : error.message));

addEventListener("hashchange", showOrComplain);
addEventListener("unkept", () => complain(UNKEPT));
addEventListener("forbidden", (event) => complain(event.detail));
addEventListener("server-gone", () => trouble.textContent === GONE || complain(GONE));
addEventListener("server-back", () => (complain(""), showOrComplain()));
trouble.addEventListener("click", () => trouble.textContent === UNKEPT && complain(""));
await showOrComplain();
