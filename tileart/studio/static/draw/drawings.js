// Beginning a new drawing, and taking up another.
import { h } from "../lib/dom.js";
import { shelf } from "../lib/shelf.js";
import { area } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { restored } from "./restore.js";
import { regionThumbnail } from "./thumbnail.js";
import { plural } from "./words.js";

export function drawingsMenu(drawing, store, catalogue) {
  function describe(value) {
    const { lattice, region, answer } = restored(value, catalogue);
    return {
      name: plural(area(region), LATTICES[lattice].noun) + (answer.solution ? ", solved" : ""),
      picture: regionThumbnail(LATTICES[lattice], region, answer.solution?.placements),
    };
  }

  const others = shelf("Kept in this browser", store, describe, (entry) => (drawing.takeUp(entry), dialog.close()));
  const dialog = h(
    "dialog",
    { class: "drawings", "aria-label": "Other drawings" },
    h("h2", {}, "Other drawings"),
    others.element,
    h("p", { class: "quiet none" }, "There are none yet. When you begin a new drawing, the present one is kept here."),
    h("div", { class: "row end" }, h("button", { class: "primary", onclick: () => dialog.close() }, "Close")),
  );
  const badge = h("span", { class: "badge" });

  function showNumber() {
    const { length } = store.others();
    Object.assign(badge, { textContent: length, hidden: !length });
  }

  showNumber();
  dialog.addEventListener("close", showNumber);
  addEventListener("storage", showNumber);
  return h(
    "div",
    { class: "row menu" },
    h("button", { onclick: () => (drawing.beginAnother(), showNumber()) }, "New drawing"),
    h("button", { onclick: () => (others.show(), dialog.showModal()) }, "Other drawings ", badge),
    dialog,
  );
}
