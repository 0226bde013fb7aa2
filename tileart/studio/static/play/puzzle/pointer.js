// Mouse, pen and touch: a tap turns a piece, and a drag moves it.
import { cellsIn, isGiven, isOnBoard } from "./game.js";

const SLOP = 7;

export function usePointer(area, table, actions) {
  let grip = null;

  /** Anywhere on the tray counts as the tray, gaps and all. */
  function placeAt({ clientX, clientY }) {
    const [under, state] = [document.elementFromPoint(clientX, clientY), table.state()];
    const putBack = under === table.tray && grip.piece !== null && isOnBoard(state, grip.piece);
    return table.placeOf(under) ?? (putBack ? state.places.indexOf(null, cellsIn(state)) : null);
  }

  function release() {
    if (grip?.dragging) table.lift(null);
    grip = null;
  }

  area.addEventListener("pointerdown", (event) => {
    const place = table.placeOf(event.target);
    if (place === null || event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    actions.letGo();
    const piece = table.state().places[place];
    if (actions.refuses(piece)) return;
    grip = { id: event.pointerId, place, piece, x: event.clientX, y: event.clientY };
    table.buttons[place].setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    if (event.pointerId !== grip?.id || grip.piece === null) return;
    if (!grip.dragging && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < SLOP) return;
    if (!grip.dragging) table.lift(grip.piece);
    grip.dragging = true;
    const [over, state] = [placeAt(event), table.state()];
    table.carry(event.clientX, event.clientY, over);
    table.single("target", over === null || isGiven(state, state.places[over]) ? null : over);
  });
  area.addEventListener("pointerup", (event) => {
    if (event.pointerId !== grip?.id) return;
    const [{ piece, place, dragging }, to] = [grip, placeAt(event)];
    // A finger that slips but stays on its piece meant a tap.
    const slipped = to === place && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < 2 * SLOP;
    if (piece === null) to === place && actions.fill(place);
    else if (!dragging || slipped) actions.turn(piece, event.shiftKey ? -1 : 1);
    else if (to !== null) actions.move(piece, to);
    release();
  });
  area.addEventListener("pointercancel", (event) => event.pointerId === grip?.id && release());
  area.addEventListener("contextmenu", (event) => table.placeOf(event.target) !== null && event.preventDefault());
  return { release };
}
