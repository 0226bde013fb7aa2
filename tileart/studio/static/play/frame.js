// Fits a board or a maze to the room that it has. One whose cells come out small can be zoomed and scrolled.
import { h } from "../lib/dom.js";

// These are the widths of a cell, in pixels.
const SMALL_CELL = 24;
const ROOMY_CELL = 56;
const LARGEST_CELL = 150;
const ZOOM_STEP = 1.6;

/** The sheet is `width` by `height` units and a cell is `cell` units wide. The sheet's `--unit` is a unit in pixels. */
export function makeFrame(sheet, { width, height, cell }) {
  const element = h("div", { class: "frame", tabindex: -1 }, sheet);
  const button = (text, label, by) => h("button", { "aria-label": label, title: label, onclick: () => zoom(by) }, text);
  const [out, closer] = [button("−", "Zoom out", -1), button("+", "Zoom in", 1)];
  const zoomButtons = h("div", { class: "joined zoom", hidden: true }, out, closer);
  let [level, unit, interest] = [0, 1, null];

  function fit() {
    if (!element.offsetWidth) return;
    const fitted = Math.min(element.offsetWidth / width, element.offsetHeight / height, LARGEST_CELL / cell);
    // A cell is a whole number of pixels where it can be, or hairlines would show between the tiles.
    const wanted = fitted * ZOOM_STEP ** level;
    unit = cell === 1 && wanted > 8 ? Math.floor(wanted) : wanted;
    sheet.style.setProperty("--unit", `${unit}px`);
    Object.assign(sheet.style, { width: `${width * unit}px`, height: `${height * unit}px` });
    element.classList.toggle("zoomed", level > 0);
    zoomButtons.hidden = level === 0 && fitted * cell >= SMALL_CELL;
    [out.disabled, closer.disabled] = [level === 0, unit * cell >= ROOMY_CELL];
  }

  function zoom(by) {
    if (zoomButtons.hidden || (by < 0 ? out : closer).disabled) return;
    const [x, y] = interest ?? [width / 2, height / 2];
    level += by;
    fit();
    element.scrollTo(x * unit - element.clientWidth / 2, y * unit - element.clientHeight / 2);
    if (document.activeElement?.disabled) element.focus();
  }

  /** Scrolls no more than it takes to show this point with some room round it. Zooming then centres on it. */
  function reveal([x, y]) {
    interest = [x, y];
    const within = (scroll, at, room) => Math.min(Math.max(scroll, at - 0.75 * room), at - 0.25 * room);
    element.scrollTo(within(element.scrollLeft, x * unit, element.clientWidth), within(element.scrollTop, y * unit, element.clientHeight));
  }

  function pointOf({ clientX, clientY }) {
    const { x, y } = sheet.getBoundingClientRect();
    return [(clientX - x) / unit, (clientY - y) / unit];
  }

  new ResizeObserver(fit).observe(element, { box: "border-box" });
  return { element, zoomButtons, aspect: width / height, fit, zoom, reveal, pointOf, unit: () => unit };
}
