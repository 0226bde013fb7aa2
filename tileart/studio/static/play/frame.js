// Fits a board or a maze to the room that it has. One whose cells come out small can be zoomed and scrolled.
import { h, iconButton } from "../lib/dom.js";
import { FINGER_PIXELS, hasTouchScreen } from "../lib/input.js";
import { clamp } from "../lib/maths.js";

// These are widths of a cell, in pixels.
/** Zooming is offered for cells below this or, on a touch screen, below the width of a finger. */
const SMALL_CELL = 24;
/** Zooming in stops once cells reach this. */
const ROOMY_CELL = 56;
const LARGEST_CELL = 150;
/** Below this, rounding to whole pixels would waste too much of the room. */
const SMALLEST_ROUNDED_CELL = 8;

const ZOOM_FACTOR = 1.6;
/** The share of the frame that is kept between a revealed point and each edge. */
const REVEAL_MARGIN = 0.25;

/** Gives the scroll position, along one axis, that is nearest to `scroll` and shows `position` clear of the edges. */
function scrollToShow(position, scroll, visibleLength) {
  const margin = REVEAL_MARGIN * visibleLength;
  return clamp(scroll, position - visibleLength + margin, position - margin);
}

/**
 * Makes a frame round `content`, which is `width` by `height` in units of its own. A cell is `cell` units wide.
 * The content's CSS variable `--unit` is kept at the size of a unit in pixels.
 */
export function makeFrame(content, { width, height, cell }) {
  const element = h("div", { class: "frame", tabindex: -1 }, content);
  const zoomOutButton = iconButton("Zoom out", "−", () => zoom(-1));
  const zoomInButton = iconButton("Zoom in", "+", () => zoom(1));
  const zoomButtons = h("div", { class: "joined zoom", hidden: true }, zoomOutButton, zoomInButton);
  let zoomLevel = 0;
  let pixelsPerUnit = 1;
  let zoomCentre = [width / 2, height / 2];

  /** Sizes the content for the frame's size and the zoom. */
  function fit() {
    if (!element.offsetWidth) return;
    const fittedScale = Math.min(element.offsetWidth / width, element.offsetHeight / height, LARGEST_CELL / cell);
    const zoomedScale = fittedScale * ZOOM_FACTOR ** zoomLevel;
    // A puzzle's unit is a tile. That is a whole number of pixels where it can be, or hairlines would show.
    const needsWholePixels = cell === 1 && zoomedScale > SMALLEST_ROUNDED_CELL;
    pixelsPerUnit = needsWholePixels ? Math.floor(zoomedScale) : zoomedScale;

    content.style.setProperty("--unit", `${pixelsPerUnit}px`);
    content.style.width = `${width * pixelsPerUnit}px`;
    content.style.height = `${height * pixelsPerUnit}px`;
    element.classList.toggle("zoomed", zoomLevel > 0);
    const smallCell = hasTouchScreen() ? FINGER_PIXELS : SMALL_CELL;
    zoomButtons.hidden = zoomLevel === 0 && fittedScale * cell >= smallCell;
    zoomOutButton.disabled = zoomLevel === 0;
    zoomInButton.disabled = pixelsPerUnit * cell >= ROOMY_CELL;
  }

  /** Zooms in (1) or out (-1), if that is on offer. */
  function zoom(direction) {
    const button = direction < 0 ? zoomOutButton : zoomInButton;
    if (zoomButtons.hidden || button.disabled) return;
    zoomLevel += direction;
    fit();
    const [x, y] = zoomCentre;
    element.scrollTo(x * pixelsPerUnit - element.clientWidth / 2, y * pixelsPerUnit - element.clientHeight / 2);
    if (document.activeElement?.disabled) element.focus();
  }

  /** Scrolls no more than it takes to show this point with some room round it. Zooming then centres on it. */
  function reveal([x, y]) {
    zoomCentre = [x, y];
    const left = scrollToShow(x * pixelsPerUnit, element.scrollLeft, element.clientWidth);
    const top = scrollToShow(y * pixelsPerUnit, element.scrollTop, element.clientHeight);
    element.scrollTo(left, top);
  }

  /** Finds where a pointer event falls on the content, in its units. */
  function pointOf({ clientX, clientY }) {
    const { x, y } = content.getBoundingClientRect();
    return [(clientX - x) / pixelsPerUnit, (clientY - y) / pixelsPerUnit];
  }

  new ResizeObserver(fit).observe(element, { box: "border-box" });
  return {
    element,
    zoomButtons,
    aspect: width / height,
    fit,
    zoom,
    reveal,
    pointOf,
    pixelsPerUnit: () => pixelsPerUnit,
  };
}
