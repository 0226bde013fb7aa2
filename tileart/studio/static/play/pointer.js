// Mouse, pen and touch: a tap turns a tile, and a drag moves it.
import { cellsIn } from "./game.js";

const SLOP = 7;

export function usePointer(area, table, actions) {
  let grip = null;

  /** Anywhere on the tray counts as the tray, gaps and all. */
  function placeAt({ clientX, clientY }) {
    const [under, game] = [document.elementFromPoint(clientX, clientY), table.game()];
    const putBack = under === table.tray && game.places.indexOf(grip.tile) < cellsIn(game);
    return table.placeOf(under) ?? (putBack ? game.places.indexOf(null, cellsIn(game)) : null);
  }

  function release() {
    if (grip?.dragging) table.lift(null);
    grip = null;
  }

  area.addEventListener("pointerdown", (event) => {
    const place = table.placeOf(event.target);
    if (place === null || event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    actions.letGo();
    grip = { id: event.pointerId, place, tile: table.game().places[place], x: event.clientX, y: event.clientY };
    event.target.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerId !== grip?.id || grip.tile === null) return;
    if (!grip.dragging && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < SLOP) return;
    if (!grip.dragging) table.lift(grip.tile);
    grip.dragging = true;
    table.carry(event.clientX, event.clientY);
    table.single("target", placeAt(event));
  });
  area.addEventListener("pointerup", (event) => {
    if (event.pointerId !== grip?.id) return;
    const [{ tile, place, dragging }, to] = [grip, placeAt(event)];
    // A finger that slips but stays on its tile meant a tap.
    const slipped = to === place && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < 2 * SLOP;
    if (tile === null) to === place && actions.fill(place);
    else if (!dragging || slipped) actions.turn(tile, event.shiftKey ? -1 : 1);
    else if (to !== null) actions.move(tile, to);
    release();
  });
  area.addEventListener("pointercancel", (event) => event.pointerId === grip?.id && release());
  area.addEventListener("contextmenu", (event) => table.placeOf(event.target) !== null && event.preventDefault());
  addEventListener("keydown", (event) => event.key === "Escape" && release());
  return { release };
}
