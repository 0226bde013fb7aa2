// One page of the design in a viewport, to zoom, pan, fit and turn.
//
// The view is a `scale`, where 1 is actual size, and an offset of the page's centre from the viewport's, in pixels.
// Until the user zooms or pans, it is fitted to the viewport.
import { h, iconButton } from "../lib/dom.js";
import { holdsCommand, pixelsBetween } from "../lib/input.js";
import { clamp } from "../lib/maths.js";
import { capitalise } from "../lib/words.js";
import { roundTo } from "./values.js";

const MM_PER_INCH = 25.4;
const PIXELS_PER_MM = 96 / MM_PER_INCH;
const ZOOM_STEP = 1.4;
/** In a small viewport the margin shrinks, so that the page gets at least this share of it. */
const LEAST_FITTED_SHARE = 0.94;

// These are in pixels.
const MARGIN = 22;
const PAN_STEP = 60;
const LONGEST_ZOOMED_SIDE = 16_000;
const MOST_CLICK_SLIP = 5;

/** How fast each unit of a wheel event zooms. */
const WHEEL_RATES = { lines: 0.05, pinch: 0.01, pixels: 0.002 };
const KEY_HELP = "Preview. Plus and minus zoom, 0 fits, arrows pan, Page Up and Page Down turn pages.";

function wheelRate(event) {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return WHEEL_RATES.lines;
  // A pinch on a touchpad arrives as the wheel with Ctrl.
  return event.ctrlKey ? WHEEL_RATES.pinch : WHEEL_RATES.pixels;
}

/** Limits an offset so that the page cannot be pushed out of sight. */
function limitOffset(offset, pageLength, viewportLength) {
  const limit = Math.abs(pageLength - viewportLength) / 2 + MARGIN;
  return clamp(offset, -limit, limit);
}

/**
 * Makes the `viewport`, its `bar` of buttons, and the buttons for the design's `documents`, such as a book's cover.
 * The element `overlay` lies over the page.
 * `onTurn(page)` asks for another page. `onClick` and `onHover` get the events of a pointer that is not dragging.
 */
export function makeViewer(overlay, { onTurn, onClick, onHover, isPinning }) {
  const picture = h("img", { alt: "Preview", draggable: "false" });
  const sheet = h("div", { class: "leaf", hidden: true }, picture, overlay);
  const viewport = h("div", { class: "table", tabindex: 0, role: "group", "aria-label": KEY_HELP }, sheet);
  const previousButton = iconButton("Previous page", "‹", () => turnTo(wantedPage - 1));
  const nextButton = iconButton("Next page", "›", () => turnTo(wantedPage + 1));
  const pageInput = h("input", {
    type: "number",
    min: 1,
    "aria-label": "Page",
    onchange: () => turnTo(pageInput.value ? Number(pageInput.value) - 1 : wantedPage),
  });
  const pageCount = h("span");
  const pager = h("div", { class: "row", hidden: true }, previousButton, pageInput, pageCount, nextButton);
  const sizeLabel = h("span", { class: "quiet size" });
  const percentButton = h(
    "button",
    { class: "percent", title: "Show at actual size", onclick: () => zoom(1 / scale) },
    "100%",
  );
  const zoomButtons = h(
    "div",
    { class: "row" },
    iconButton("Zoom out", "−", zoomOut),
    percentButton,
    iconButton("Zoom in", "+", zoomIn),
    h("button", { onclick: fit }, "Fit"),
  );
  const bar = h("div", { class: "row viewing" }, zoomButtons, pager, sizeLabel);
  const documentsBar = h("div", {
    class: "chips documents",
    role: "group",
    "aria-label": "Parts of the design",
    hidden: true,
  });

  let preview = null;
  let wantedPage = 0;
  let scale = 1;
  let offsetX = 0;
  let offsetY = 0;
  let isFitted = true;
  /** The latest event of each pointer that is down, by its id. */
  const pointers = new Map();
  /** The event that began a press, for as long as that may still be a click. */
  let press = null;

  function actualSize() {
    return { width: preview.width * PIXELS_PER_MM, height: preview.height * PIXELS_PER_MM };
  }

  function fittedScale() {
    const { width, height } = actualSize();
    const usable = (length) => Math.max(length - 2 * MARGIN, LEAST_FITTED_SHARE * length);
    return Math.min(usable(viewport.clientWidth) / width, usable(viewport.clientHeight) / height);
  }

  function placeSheet() {
    if (!preview || !viewport.clientWidth) return;
    if (isFitted) {
      scale = fittedScale();
      offsetX = 0;
      offsetY = 0;
    }
    const width = actualSize().width * scale;
    const height = actualSize().height * scale;
    offsetX = limitOffset(offsetX, width, viewport.clientWidth);
    offsetY = limitOffset(offsetY, height, viewport.clientHeight);
    const left = (viewport.clientWidth - width) / 2 + offsetX;
    const top = (viewport.clientHeight - height) / 2 + offsetY;
    for (const [name, length] of Object.entries({ width, height, left, top }))
      sheet.style[name] = `${Math.round(length)}px`;
    percentButton.textContent = `${Math.round(scale * 100)}%`;
  }

  function fit() {
    isFitted = true;
    placeSheet();
  }

  function pan(right, down) {
    offsetX += right;
    offsetY += down;
    isFitted = false;
    placeSheet();
  }

  /** Zooms by a factor. The point under the event `anchor` stays still, or else the viewport's centre does. */
  function zoom(factor, anchor) {
    if (!preview) return;
    const box = viewport.getBoundingClientRect();
    const anchorX = anchor ? anchor.clientX - box.x - box.width / 2 : 0;
    const anchorY = anchor ? anchor.clientY - box.y - box.height / 2 : 0;
    // Actual size is always within the limits.
    const { width, height } = actualSize();
    const leastScale = Math.min(fittedScale() / 2, 1);
    const mostScale = Math.max(LONGEST_ZOOMED_SIDE / Math.max(width, height), 1);
    const newScale = clamp(scale * factor, leastScale, mostScale);
    const growth = newScale / scale - 1;
    scale = newScale;
    pan((offsetX - anchorX) * growth, (offsetY - anchorY) * growth);
  }

  function zoomIn() {
    zoom(ZOOM_STEP);
  }

  function zoomOut() {
    zoom(1 / ZOOM_STEP);
  }

  function turnTo(number) {
    const lastPage = (preview?.pages ?? 1) - 1;
    const page = clamp(Math.round(number), 0, lastPage);
    pageInput.value = page + 1;
    if (page === wantedPage) return;
    wantedPage = page;
    onTurn(page);
  }

  function mayBeClick(event) {
    return press !== null && pixelsBetween(event, press) < MOST_CLICK_SLIP;
  }

  function beginPress(event) {
    viewport.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    press = pointers.size === 1 ? event : null;
  }

  /** Pans with one pointer down, and zooms with two. */
  function followPointer(event) {
    const previous = pointers.get(event.pointerId);
    if (!previous) {
      onHover(event);
      return;
    }
    if (mayBeClick(event)) return;
    press = null;
    const otherFinger = [...pointers.values()].find((pointer) => pointer !== previous);
    pointers.set(event.pointerId, event);
    if (otherFinger) {
      const spread = (finger) => pixelsBetween(finger, otherFinger) || 1;
      zoom(spread(event) / spread(previous), otherFinger);
    } else {
      pan(event.clientX - previous.clientX, event.clientY - previous.clientY);
    }
  }

  function zoomByWheel(event) {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * wheelRate(event)), event);
  }

  const keyActions = {
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    0: fit,
    ArrowLeft: () => pan(PAN_STEP, 0),
    ArrowRight: () => pan(-PAN_STEP, 0),
    ArrowUp: () => pan(0, PAN_STEP),
    ArrowDown: () => pan(0, -PAN_STEP),
    PageUp: () => turnTo(wantedPage - 1),
    PageDown: () => turnTo(wantedPage + 1),
  };

  function handleKey(event) {
    const action = keyActions[event.key];
    if (!action || holdsCommand(event) || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** Shows a button for each document, if there are several. They stay while their number does, to keep the focus. */
  function showDocuments(documents) {
    documentsBar.hidden = documents.length < 2;
    if (documentsBar.children.length !== documents.length) {
      const makeButton = (_, index) => h("button", { onclick: () => turnTo(preview.documents[index].page) });
      documentsBar.replaceChildren(...documents.map(makeButton));
    }
    const shownIndex = documents.findLastIndex(({ page }) => page <= wantedPage);
    documents.forEach(({ name }, index) => {
      documentsBar.children[index].textContent = capitalise(name);
      documentsBar.children[index].ariaPressed = index === shownIndex;
    });
  }

  /** Shows a preview, or nothing for null. The zoom stays as it is unless the page's size changes. */
  function show(newPreview) {
    const isNewSize = newPreview?.width !== preview?.width || newPreview?.height !== preview?.height;
    if (isNewSize) isFitted = true;
    preview = newPreview;
    wantedPage = preview?.page ?? 0;
    sheet.hidden = !preview;
    pager.hidden = !preview || preview.pages <= 1;
    sizeLabel.textContent = "";
    showDocuments(preview?.documents ?? []);
    if (!preview) return;

    const { page, pages, width, height } = preview;
    picture.src = preview.picture;
    pageInput.value = page + 1;
    pageInput.max = pages;
    pageCount.textContent = `of ${pages}`;
    previousButton.ariaDisabled = page === 0;
    nextButton.ariaDisabled = page === pages - 1;
    sizeLabel.textContent = `${roundTo(width, 1)} × ${roundTo(height, 1)} mm`;
    sizeLabel.title = `${roundTo(width / MM_PER_INCH, 2)} × ${roundTo(height / MM_PER_INCH, 2)} in`;
    placeSheet();
  }

  viewport.addEventListener("keydown", handleKey);
  viewport.addEventListener("pointerdown", beginPress);
  viewport.addEventListener("pointermove", followPointer);
  viewport.addEventListener("pointerup", (event) => {
    if (mayBeClick(event)) onClick(event);
  });
  viewport.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  viewport.addEventListener("dblclick", () => {
    if (!isPinning()) fit();
  });
  viewport.addEventListener("wheel", zoomByWheel, { passive: false });
  new ResizeObserver(placeSheet).observe(viewport);
  return { viewport, bar, documents: documentsBar, show };
}
