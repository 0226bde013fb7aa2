// Pinning by hand: choose a tile, or keep whatever lies there, and click cells of the picture.
import { h, svgAddress } from "../lib/dom.js";
import { inside } from "./values.js";

const cellsOf = (pin) => [inside(pin, "cell"), ...(inside(pin, "cells") ?? [])].filter(Boolean).map(String);

function holds(outline, [x, y]) {
  const crossings = outline.filter(([x1, y1], n) => {
    const [x2, y2] = outline.at(n - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossings.length % 2 === 1;
}

/** `changed` is called when pinning begins or ends, since the preview must then say where its cells are. */
export function pinning(overlay, changed) {
  const brushes = h("div", { class: "brushes", role: "group", "aria-label": "What to pin" });
  const advice = h("span", { class: "quiet", role: "status" });
  const turn = h("button", { onclick: () => ((turns += 1), showTiles(tiles)) }, "Turn");
  const element = h("div", { class: "pinning", hidden: true }, h("div", { class: "row" }, advice, turn, h("button", { class: "primary", onclick: stop }, "Done")), brushes);
  const pinsAt = new Map();
  let [place, tiles, brush, turns, hovered] = [null, [], null, 0, null];

  const cells = () => (place && overlay.figure(place.path[0] === "layers" ? place.path[1] : 0)?.cells) ?? [];
  const cellAt = (event) => {
    const point = overlay.placeOf(event);
    return cells().find(({ outline }) => holds(outline, point));
  };

  function draw() {
    const pinned = new Set((pinsAt.get(place?.id) ?? []).flatMap(cellsOf));
    overlay.mark([...cells().filter(({ cell }) => pinned.has(String(cell))), ...(place && hovered ? [{ ...hovered, kind: "hovered" }] : [])]);
    advice.textContent = cells().length ? "Click a cell to pin it, and again to free it." : "To click cells, set Kind to poster, with no split or repeat and at most 12,000 cells. The pins stay when you change it back.";
  }

  function showTiles(given) {
    tiles = given;
    const offered = place?.path.length === 2 ? tiles.filter((tile) => tile.on) : [];
    brush = offered.find((tile) => tile.id === brush?.id) ?? null;
    const button = (tile, label, face) => h("button", { "aria-label": label, title: label, "aria-pressed": String(tile === brush), onclick: () => (([brush, turns] = [tile, 0]), showTiles(tiles)) }, face);
    const focused = [...brushes.children].indexOf(document.activeElement);
    brushes.replaceChildren(button(null, "Keep what is there", "Keep"), ...offered.map((tile) => button(tile, `Pin tile ${tile.id}`, h("img", { alt: "", src: svgAddress(tile.svg) }))));
    brushes.children[focused]?.focus();
    turn.hidden = !(brush?.turns > 1);
    if (brush) brushes.querySelector('[aria-pressed="true"] img').style.rotate = `${(360 * turns) / brush.turns}deg`;
  }

  function click(event) {
    const found = cellAt(event);
    if (!found) return;
    const laid = brush ? { cell: found.cell, tile: brush.id, ...(brush.turns > 1 && { turns: turns % brush.turns }) } : found.pin;
    place.set((old) => {
      const pins = Array.isArray(old) ? old : [];
      const there = pins.find((pin) => cellsOf(pin).includes(String(found.cell)));
      const isSame = there && (!brush || (inside(there, "tile") === laid.tile && Number(inside(there, "turns") ?? 0) === (laid.turns ?? 0)));
      const kept = [...pins.filter((pin) => pin !== there), ...(isSame || !laid ? [] : [laid])];
      return kept.length ? kept : null;
    });
  }

  function begin(given) {
    [place, hovered, element.hidden] = [given, null, !given];
    showTiles(tiles);
    draw();
    changed();
  }

  function stop() {
    if (place) begin(null);
  }

  return {
    element, stop, draw, showTiles, click,
    get isOn() { return Boolean(place); },
    hover: (event) => place && hovered !== (hovered = cellAt(event)) && draw(),
    button: (given) => h("button", { id: given.id, "aria-label": "Pin cells on the picture", onclick: () => begin(given) }, "Pin cells on the picture"),
    show: (given, pins) => (pinsAt.set(given.id, pins), draw()),
  };
}
