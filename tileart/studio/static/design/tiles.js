// The set's tiles as pictures. A click switches one on or off or, in the other mode, steps its weight.
import { h, svgAddress } from "../lib/dom.js";

/** The weights that clicks step through. */
const WEIGHTS = [1, 2, 4, 8, 0.25, 0.5];
const SWITCH_HINT = "Click a tile to switch it off or on.";
const WEIGHT_HINT = "Click a tile to step its weight: 2, 4, 8, ¼, ½, 1.";

function showTile(button, { id, on, weight, svg }) {
  const [picture, name, badge] = button.children;
  const isWeighted = on && weight !== 1;
  button.ariaPressed = on;
  button.ariaLabel = isWeighted ? `Tile ${id}, weight ${weight}` : `Tile ${id}`;
  button.title = `Tile ${id}`;
  picture.src = svgAddress(svg);
  name.textContent = id;
  badge.textContent = isWeighted ? `×${weight}` : "";
}

/** Makes the tray. A click calls `changeTile({tile, weight})`, where a weight of null switches the tile over. */
export function makeTileTray(changeTile) {
  const grid = h("div", { class: "tiles", role: "group", "aria-label": "Tiles" });
  const hint = h("p", { class: "quiet" });
  const switchButton = h("button", { onclick: () => setMode("switch") }, "On or off");
  const weightButton = h("button", { onclick: () => setMode("weight") }, "Weight");
  const modes = h(
    "div",
    { class: "chips", role: "group", "aria-label": "What a click on a tile changes" },
    switchButton,
    weightButton,
  );
  const element = h("div", { class: "tray", hidden: true }, modes, grid, hint);
  let mode = null;
  let tiles = [];

  function setMode(newMode) {
    mode = newMode;
    switchButton.ariaPressed = mode === "switch";
    weightButton.ariaPressed = mode === "weight";
    hint.textContent = mode === "weight" ? WEIGHT_HINT : SWITCH_HINT;
  }

  function press(tile) {
    if (mode === "switch") {
      changeTile({ tile: tile.id, weight: null });
      return;
    }
    // The new weight is noted at once, so that a second quick click steps on from it.
    tile.weight = WEIGHTS[(WEIGHTS.indexOf(tile.weight) + 1) % WEIGHTS.length];
    changeTile({ tile: tile.id, weight: String(tile.weight) });
  }

  function makeButton(index) {
    return h("button", { onclick: () => press(tiles[index]) }, h("img", { alt: "" }), h("span"), h("b"));
  }

  /** Shows the survey's tiles. The buttons stay while their number does, and so keep the focus. */
  function show(newTiles) {
    tiles = newTiles;
    element.hidden = tiles.length === 0;
    if (grid.children.length !== tiles.length) grid.replaceChildren(...tiles.map((_, index) => makeButton(index)));
    tiles.forEach((tile, index) => showTile(grid.children[index], tile));
  }

  setMode("switch");
  return { element, show };
}
