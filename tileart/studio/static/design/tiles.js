// The set's tiles as pictures. A click switches one on or off or, in the other mode, steps its weight.
import { h, svgAddress } from "../lib/dom.js";

const WEIGHTS = [1, 2, 4, 8, 0.25, 0.5];

export function tiles(change) {
  const grid = h("div", { class: "tiles", role: "group", "aria-label": "Tiles" });
  const hint = h("p", { class: "quiet" });
  const modes = ["On or off", "Weight"].map((label, n) => h("button", { onclick: () => choose(n === 1) }, label));
  const element = h("div", { class: "tray", hidden: true }, h("div", { class: "chips", role: "group", "aria-label": "What a click on a tile changes" }, modes), grid, hint);
  let [weighing, shown] = [false, []];

  function choose(weights) {
    weighing = weights;
    modes.forEach((button, n) => (button.ariaPressed = weights === (n === 1)));
    hint.textContent = weights ? "Click a tile to step its weight: 2, 4, 8, ¼, ½, 1." : "Click a tile to switch it off or on.";
  }

  function press(n) {
    const tile = shown[n];
    if (weighing) tile.weight = WEIGHTS[(WEIGHTS.indexOf(tile.weight) + 1) % WEIGHTS.length];
    change({ tile: tile.id, weight: weighing ? String(tile.weight) : null });
  }

  function show(list) {
    shown = list;
    element.hidden = !list.length;
    if (grid.children.length !== list.length) {
      grid.replaceChildren(...list.map((_, n) => h("button", { onclick: () => press(n) }, h("img", { alt: "" }), h("span"), h("b"))));
    }
    list.forEach(({ id, on, weight, svg }, n) => {
      const button = grid.children[n];
      const [picture, name, badge] = button.children;
      const weighted = on && weight !== 1;
      Object.assign(button, { ariaPressed: on, ariaLabel: `Tile ${id}${weighted ? `, weight ${weight}` : ""}`, title: `Tile ${id}` });
      [picture.src, name.textContent, badge.textContent] = [svgAddress(svg), id, weighted ? `×${weight}` : ""];
    });
  }

  choose(false);
  return { element, show };
}
