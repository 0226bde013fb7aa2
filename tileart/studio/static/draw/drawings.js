// Beginning a new drawing, and taking up an earlier one from a shelf.
import { h } from "../lib/dom.js";
import { makeShelf } from "../lib/shelf.js";
import { areaOf } from "./cells.js";
import { LATTICES } from "./lattices.js";
import { restoreDrawing } from "./restore.js";
import { regionThumbnail } from "./thumbnail.js";
import { plural } from "./words.js";

/** Makes the buttons New drawing and Other drawings, with the dialog that the second opens. */
export function makeDrawingsMenu(drawing, store, catalogue) {
  const shelf = makeShelf("Kept in this browser", store, describe, takeUp);
  const badge = h("span", { class: "badge" });
  const dialog = h(
    "dialog",
    { class: "drawings", "aria-label": "Other drawings", onclose: showCount },
    h("h2", {}, "Other drawings"),
    shelf.element,
    h("p", { class: "quiet none" }, "There are none yet. When you begin a new drawing, the present one is kept here."),
    h("div", { class: "row end" }, h("button", { class: "primary", onclick: () => dialog.close() }, "Close")),
  );

  function describe(stored) {
    const { lattice, region, answer } = restoreDrawing(stored, catalogue);
    return {
      name: plural(areaOf(region), LATTICES[lattice].noun) + (answer.solution ? ", solved" : ""),
      picture: regionThumbnail(LATTICES[lattice], region, answer.solution?.placements),
    };
  }

  function takeUp(entry) {
    drawing.takeUp(entry);
    dialog.close();
  }

  function beginAnother() {
    drawing.beginAnother();
    showCount();
  }

  function openShelf() {
    shelf.show();
    dialog.showModal();
  }

  function showCount() {
    const count = store.others().length;
    badge.textContent = count;
    badge.hidden = count === 0;
  }

  showCount();
  addEventListener("storage", showCount);
  return h(
    "div",
    { class: "row menu" },
    h("button", { onclick: beginAnother }, "New drawing"),
    h("button", { onclick: openShelf }, "Other drawings ", badge),
    dialog,
  );
}
