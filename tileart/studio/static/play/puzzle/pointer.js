// Playing by mouse, pen or touch: a tap turns a piece, and a drag moves it.
import { MAIN_BUTTON, pixelsBetween } from "../../lib/input.js";
import { firstFreeSlot, isGiven, isOnBoard } from "./state.js";

/** How far a press must move to become a drag. */
const DRAG_PIXELS = 7;
/** A drag that is shorter than this, and stays on its piece, was a tap that slipped. */
const SLIP_PIXELS = 14;

/**
 * Listens to the pointer in `area`, which holds the table.
 * `actions` has `move(piece, place)`, `turn(piece, direction)`, `refuseIfGiven(piece)`, `moveChosenTo(place)`
 * and `letGo()`.
 */
export function usePointer(area, table, actions) {
  /** The gesture in progress, or null: the event of its `press`, the `place` and `piece` pressed, and `isDrag`. */
  let gesture = null;

  const isOfGesture = (event) => event.pointerId === gesture?.press.pointerId;

  /** Finds the place under the pointer, or null. For a piece from the board, the tray's gaps count as a free slot. */
  function placeUnder({ clientX, clientY }) {
    const element = document.elementFromPoint(clientX, clientY);
    const state = table.state();
    const isPutBack = element === table.tray && gesture.piece !== null && isOnBoard(state, gesture.piece);
    return isPutBack ? firstFreeSlot(state) : table.placeOfElement(element);
  }

  function release() {
    if (gesture?.isDrag) table.emptyHand();
    gesture = null;
  }

  function beginGesture(event) {
    const place = table.placeOfElement(event.target);
    // On a Mac, a click with Ctrl asks for the menu.
    const isPlainPress = event.button === MAIN_BUTTON && event.isPrimary && !event.ctrlKey;
    if (place === null || !isPlainPress) return;
    actions.letGo();
    const piece = table.state().places[place];
    if (actions.refuseIfGiven(piece)) return;
    gesture = { press: event, place, piece, isDrag: false };
    table.buttons[place].setPointerCapture(event.pointerId);
  }

  function continueGesture(event) {
    if (!isOfGesture(event) || gesture.piece === null) return;
    if (!gesture.isDrag) {
      if (pixelsBetween(event, gesture.press) < DRAG_PIXELS) return;
      gesture.isDrag = true;
      table.lift(gesture.piece);
    }
    const place = placeUnder(event);
    const state = table.state();
    const canDropThere = place !== null && !isGiven(state, state.places[place]);
    table.moveHand([event.clientX, event.clientY], place);
    table.highlight("target", canDropThere ? place : null);
  }

  function finishGesture(event) {
    if (!isOfGesture(event)) return;
    const { piece, isDrag } = gesture;
    const place = placeUnder(event);
    const isWhereItBegan = place === gesture.place;
    const isSlip = isWhereItBegan && pixelsBetween(event, gesture.press) < SLIP_PIXELS;
    if (piece === null) {
      if (isWhereItBegan) actions.moveChosenTo(place);
    } else if (!isDrag || isSlip) {
      actions.turn(piece, event.shiftKey ? -1 : 1);
    } else if (place !== null) {
      actions.move(piece, place);
    }
    release();
  }

  area.addEventListener("pointerdown", beginGesture);
  area.addEventListener("pointermove", continueGesture);
  area.addEventListener("pointerup", finishGesture);
  area.addEventListener("pointercancel", (event) => {
    if (isOfGesture(event)) release();
  });
  // A finger that rests on a piece would otherwise open the browser's menu.
  area.addEventListener("contextmenu", (event) => {
    if (table.placeOfElement(event.target) !== null) event.preventDefault();
  });
  return { release };
}
