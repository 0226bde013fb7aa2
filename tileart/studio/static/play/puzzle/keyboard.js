// Playing by keyboard. The board and the tray are one tab stop each, and a piece in the hand follows the focus.
import { cellsIn, isOnBoard } from "./game.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// With more, an arrow would skip a row of hexagons for the one that is straight ahead.
const COST_OF_STRAYING = 1.5;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Goes by what is on the screen, so arrows suit any lattice, and cross to the tray wherever the layout has put it. */
function nearest(buttons, from, [right, down]) {
  const [x, y] = centre(from.querySelector(".pad"));
  const ways = buttons.map((button) => {
    const [toX, toY] = centre(button.querySelector(".pad"));
    const [ahead, aside] = [(toX - x) * right + (toY - y) * down, Math.abs((toX - x) * down + (toY - y) * right)];
    const own = button.parentNode === from.parentNode;
    return { button, ahead, own, cost: ahead + COST_OF_STRAYING * aside + (own ? 0 : 1e4) };
  });
  const mayCross = matchMedia("(orientation: portrait)").matches === Boolean(down);
  const open = ways.filter(({ ahead, own }) => ahead > 4 && (own || mayCross));
  return open.sort((a, b) => a.cost - b.cost)[0]?.button;
}

export function useKeyboard(area, table, actions) {
  // `current` is the place that last had the focus, where keys act when the focus is elsewhere.
  let [held, current] = [null, cellsIn(table.state())];

  function follow() {
    if (held === null) return;
    const [[x, y], width] = [centre(table.buttons[current]), table.buttons[current].offsetWidth];
    table.carry(x + width / 9, y - width / 9, current, width);
  }

  function release() {
    if (held !== null) table.lift(null);
    held = null;
  }

  function pickOrDrop(place) {
    const piece = table.state().places[place];
    if (actions.refuses(piece)) return;
    if (held !== null) {
      actions.move(held, place);
      release();
    } else if (piece !== null) {
      table.lift((held = piece));
      follow();
      actions.pickedUp(place);
    }
  }

  function putBack(piece) {
    if (isOnBoard(table.state(), piece)) actions.move(piece, cellsIn(table.state()));
    release();
  }

  /** What a key does, or nothing for a key that is not the puzzle's. */
  function actionFor({ key, shiftKey, target }) {
    const piece = held ?? table.state().places[current];
    const withPiece = (action) => () => piece === null || actions.refuses(piece) || action();
    if (key in ARROWS) return () => nearest(table.buttons, table.buttons[current], ARROWS[key])?.focus();
    if (key.toLowerCase() === "r") return withPiece(() => actions.turn(piece, shiftKey ? -1 : 1));
    if (key === "Delete" || key === "Backspace") return withPiece(() => putBack(piece));
    if (key === "Tab" && held !== null) return () => (current < cellsIn(table.state()) ? table.tray : table.board).querySelector('[tabindex="0"]').focus();
    if ((key === "Enter" || key === " ") && !target.closest("button, a")) return () => pickOrDrop(current);
  }

  function key(event) {
    const action = actionFor(event);
    if (!action) return false;
    table.buttons[current].focus({ focusVisible: true });
    action();
    return true;
  }

  area.addEventListener("focusin", ({ target }) => {
    if (table.placeOf(target) === null) return;
    current = table.placeOf(target);
    for (const button of target.parentNode.querySelectorAll(".place")) button.tabIndex = button === target ? 0 : -1;
    requestAnimationFrame(follow);
  });
  area.addEventListener("focusout", (event) => table.placeOf(event.relatedTarget) === null && release());
  // Enter, Space and a screen reader's own gesture all arrive as a click with no pointer behind it.
  area.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType && table.placeOf(event.target) !== null) pickOrDrop(table.placeOf(event.target));
  });
  new ResizeObserver(follow).observe(table.board);
  return { key, release, isHolding: () => held !== null };
}
