// Playing by keyboard. The board and the tray are one tab stop each, and a tile in the hand follows the focus.
import { cellsIn } from "./game.js";
import { placeName } from "./table.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Goes by what is on the screen, so arrows cross to the tray wherever the layout has put it. */
function nearest(buttons, from, [right, down]) {
  const [x, y] = centre(from);
  const ways = buttons.map((button) => {
    const [toX, toY] = centre(button);
    const [ahead, aside] = [(toX - x) * right + (toY - y) * down, Math.abs((toX - x) * down + (toY - y) * right)];
    const own = button.parentNode === from.parentNode;
    return { button, ahead, aside, cost: ahead + 3 * aside + (own ? 0 : 1e4) };
  });
  const [[boardX, boardY], [trayX, trayY]] = [buttons[0], buttons.at(-1)].map((button) => centre(button.parentNode));
  const mayCross = Math.abs(trayX - boardX) > Math.abs(trayY - boardY) === Boolean(right);
  const open = ways.filter(({ button, ahead }) => ahead > 4 && (mayCross || button.parentNode === from.parentNode));
  return open.sort((a, b) => a.cost - b.cost)[0]?.button;
}

export function useKeyboard(area, table, actions) {
  let held = null;

  function follow() {
    if (held === null || table.placeOf(document.activeElement) === null) return;
    const [[x, y], width] = [centre(document.activeElement), document.activeElement.offsetWidth];
    table.carry(x + width / 9, y - width / 9, width);
  }

  function release() {
    if (held !== null) table.lift(null);
    held = null;
  }

  function pickOrDrop(place) {
    const game = table.game();
    if (held !== null) {
      actions.move(held, place);
      release();
    } else if (game.places[place] !== null) {
      table.lift((held = game.places[place]));
      follow();
      actions.announce(`Picked up the tile at ${placeName(game, place)}. Move with the arrows or Tab, and drop it with Enter.`);
    }
  }

  area.addEventListener("focusin", ({ target }) => {
    if (table.placeOf(target) === null) return;
    for (const button of target.parentNode.querySelectorAll(".place")) button.tabIndex = button === target ? 0 : -1;
    follow();
  });
  area.addEventListener("focusout", (event) => table.placeOf(event.relatedTarget) === null && release());
  addEventListener("resize", follow);
  // Enter, Space and a screen reader's own gesture all arrive as a click with no pointer behind it.
  area.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType && table.placeOf(event.target) !== null) pickOrDrop(table.placeOf(event.target));
  });
  area.addEventListener("keydown", (event) => {
    const place = table.placeOf(event.target);
    if (place === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const [{ key }, game] = [event, table.game()];
    const tile = held ?? game.places[place];
    if (key in ARROWS) nearest(table.buttons(), event.target, ARROWS[key])?.focus();
    else if (key === "Tab" && held !== null) (place < cellsIn(game) ? table.tray : table.board).querySelector('[tabindex="0"]').focus();
    else if (key.toLowerCase() === "r" && tile !== null) actions.turn(tile, event.shiftKey ? -1 : 1);
    else if (key.toLowerCase() === "h") actions.hint();
    else if (key === "Escape" && held !== null) {
      release();
      actions.announce("The tile stays where it was.");
    } else if ((key === "Delete" || key === "Backspace") && tile !== null) {
      if (game.places.indexOf(tile) < cellsIn(game)) actions.move(tile, cellsIn(game));
      release();
    } else return;
    event.preventDefault();
  });
  return { release };
}
