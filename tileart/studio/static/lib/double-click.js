// Making a double click on a button count as one click.
//
// Many people click twice out of habit. If the first click closes a dialog, starts a search or removes a card, the
// second lands on whatever has come in its place: the board, Cancel, or the next card.
import { pixelsBetween } from "./input.js";

/** A second press belongs to a double click if it comes this soon after the first, and this near to it. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 12;

const nameOf = (button) => button.ariaLabel ?? button.textContent;

/** Tells whether the second of two buttons, which may be null, is the first or a new copy of it. */
function isSameButton(first, second) {
  return second === first || (second !== null && nameOf(second) === nameOf(first));
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the second half of a double click on a button in `view`, if something else is by then under the pointer. */
export function ignoreStrayClicks(view) {
  /** The last click on one of the view's buttons, as `{event, button}`, or null. */
  let firstClick = null;
  let isPressStray = false;

  function isStray(press) {
    if (!firstClick || isSameButton(firstClick.button, press.target.closest("button"))) return false;
    const isSoon = press.timeStamp - firstClick.event.timeStamp < DOUBLE_CLICK_MS;
    return isSoon && pixelsBetween(press, firstClick.event) < DOUBLE_CLICK_PIXELS;
  }

  function handlePress(event) {
    isPressStray = isStray(event);
    firstClick = null;
    if (isPressStray) ignore(event);
  }

  function handleClick(event) {
    const isFromKeyboard = event.detail === 0;
    if (isFromKeyboard) return;
    const button = event.target.closest("button");
    if (isPressStray) ignore(event);
    else if (view.contains(button)) firstClick = { event, button };
  }

  // The whole window is watched, since the first click may have shown another view.
  addEventListener("pointerdown", handlePress, { capture: true });
  addEventListener("click", handleClick, { capture: true });
}

/** Makes a click handler that acts once for a double click, for an action that would give too much away if repeated. */
export function oncePerDoubleClick(action) {
  return (event) => {
    const isSecondClick = event.detail === 2;
    if (!isSecondClick) action();
  };
}
