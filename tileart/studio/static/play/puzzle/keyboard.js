// Playing by keyboard. The board and the tray are one tab stop each, and a piece in the hand follows the focus.
import { ARROWS } from "../../lib/input.js";
import { firstSlot, isOnBoard } from "./state.js";

/** What a pixel to the side costs, where one ahead costs 1. With more, an arrow would skip a row of hexagons. */
const SIDEWAYS_COST = 1.5;
/** The cost of going between the board and the tray. It is so high that an arrow crosses only from the very edge. */
const CROSSING_COST = 10_000;
/** A place must be further ahead than this, so that rounding does not put one in the same row ahead. */
const LEAST_PIXELS_AHEAD = 4;
/** The hand is up and to the right of the focus by this share of a place, so that the place shows under it. */
const HAND_OFFSET = 1 / 9;

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Finds the button that an arrow leads to from another, or null.
 *
 * It is the cheapest of those that lie ahead on the screen. So the arrows suit any lattice, and cross to the tray
 * wherever the layout has put it: below the board in a tall window, and beside it in a wide one.
 */
function buttonForArrow(buttons, fromButton, [right, down]) {
  const isTrayBelow = matchMedia("(orientation: portrait)").matches;
  const mayCross = isTrayBelow ? down !== 0 : right !== 0;
  const [fromX, fromY] = centreOf(fromButton.querySelector(".pad"));
  let bestButton = null;
  let leastCost = Infinity;
  for (const button of buttons) {
    const [x, y] = centreOf(button.querySelector(".pad"));
    const ahead = (x - fromX) * right + (y - fromY) * down;
    const sideways = Math.abs((x - fromX) * down + (y - fromY) * right);
    const crosses = button.parentNode !== fromButton.parentNode;
    if (ahead <= LEAST_PIXELS_AHEAD || (crosses && !mayCross)) continue;
    const cost = ahead + SIDEWAYS_COST * sideways + (crosses ? CROSSING_COST : 0);
    if (cost < leastCost) {
      bestButton = button;
      leastCost = cost;
    }
  }
  return bestButton;
}

/**
 * Follows the focus in `area`, which holds the table, and gives `handleKey`.
 * `actions` has `move(piece, place)`, `turn(piece, direction)`, `refuseIfGiven(piece)` and `announcePickUp(place)`.
 */
export function useKeyboard(area, table, actions) {
  let heldPiece = null;
  /** The place that last had the focus. Keys act there even when the focus is elsewhere. */
  let currentPlace = firstSlot(table.state());

  function moveHandToFocus() {
    if (heldPiece === null) return;
    const button = table.buttons[currentPlace];
    const [x, y] = centreOf(button);
    const offset = HAND_OFFSET * button.offsetWidth;
    table.moveHand([x + offset, y - offset], currentPlace, button.offsetWidth);
  }

  function release() {
    if (heldPiece !== null) table.emptyHand();
    heldPiece = null;
  }

  function pickUpOrDrop(place) {
    const piece = table.state().places[place];
    if (actions.refuseIfGiven(piece)) return;
    if (heldPiece !== null) {
      actions.move(heldPiece, place);
      release();
    } else if (piece !== null) {
      heldPiece = piece;
      table.lift(piece);
      moveHandToFocus();
      actions.announcePickUp(place);
    }
  }

  function putBack(piece) {
    const state = table.state();
    if (isOnBoard(state, piece)) actions.move(piece, firstSlot(state));
    release();
  }

  /** Calls `action` with the piece in the hand, or else the one at the focus, if that may be moved. */
  function actOnPiece(action) {
    const piece = heldPiece ?? table.state().places[currentPlace];
    if (piece !== null && !actions.refuseIfGiven(piece)) action(piece);
  }

  function moveFocus(arrow) {
    buttonForArrow(table.buttons, table.buttons[currentPlace], arrow)?.focus();
  }

  function focusOtherGroup() {
    const isInTray = currentPlace >= firstSlot(table.state());
    table.focusGroup(isInTray ? table.board : table.tray);
  }

  /** Gives the function that a key calls for, or null for a key that is not the puzzle's. */
  function actionFor({ key, shiftKey, target }) {
    const turn = (piece) => actions.turn(piece, shiftKey ? -1 : 1);
    if (key in ARROWS) return () => moveFocus(ARROWS[key]);
    if (key.toLowerCase() === "r") return () => actOnPiece(turn);
    if (key === "Delete" || key === "Backspace") return () => actOnPiece(putBack);
    if (key === "Tab" && heldPiece !== null) return focusOtherGroup;
    // On a button or a link, these keys make a click instead.
    if ((key === "Enter" || key === " ") && !target.closest("button, a")) return () => pickUpOrDrop(currentPlace);
    return null;
  }

  /** Acts on a key, and tells whether it was the puzzle's. */
  function handleKey(event) {
    const action = actionFor(event);
    if (!action) return false;
    table.buttons[currentPlace].focus({ focusVisible: true });
    action();
    return true;
  }

  area.addEventListener("focusin", ({ target }) => {
    const place = table.placeOfElement(target);
    if (place === null) return;
    currentPlace = place;
    // The focused place becomes its group's one tab stop.
    for (const button of target.parentNode.querySelectorAll(".place")) button.tabIndex = button === target ? 0 : -1;
    requestAnimationFrame(moveHandToFocus);
  });
  area.addEventListener("focusout", (event) => {
    if (table.placeOfElement(event.relatedTarget) === null) release();
  });
  // Enter, Space and a screen reader's own gesture all arrive as a click with no pointer behind it.
  area.addEventListener("click", (event) => {
    const place = table.placeOfElement(event.target);
    const hasNoPointer = event.detail === 0 && !event.pointerType;
    if (hasNoPointer && place !== null) pickUpOrDrop(place);
  });
  new ResizeObserver(moveHandToFocus).observe(table.board);
  return { handleKey, release, isHolding: () => heldPiece !== null };
}
