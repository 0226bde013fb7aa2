// What lies over the picture: handles to drag, and the outlines of pinned cells.
//
// A handle (handles.js) is data, made anew after each change. A grip is the button that shows one. Grips outlive their
// handles, so that they keep the focus while the picture is drawn again.
import { h, svg } from "../lib/dom.js";
import { ARROWS } from "../lib/input.js";
import { clamp } from "../lib/maths.js";

/** How far an arrow key moves a handle, as a share of the page's shorter side. */
const NUDGE_SHARE = 0.02;

/** Makes the overlay. Its points are in millimetres on the page that `show(preview)` last gave it. */
export function makeOverlay() {
  const guides = svg("g", { class: "guides" });
  const cellOutlines = svg("g", { class: "pinned" });
  const sheet = svg("svg", { "aria-hidden": "true", preserveAspectRatio: "none" }, cellOutlines, guides);
  const element = h("div", { class: "overlay" }, sheet);
  const grips = [];
  let pageWidth = 1;
  let pageHeight = 1;
  let figures = [];
  let drag = null;

  /** Finds where a pointer event falls on the page. */
  function pointOf({ clientX, clientY }) {
    const box = element.getBoundingClientRect();
    return [((clientX - box.x) / box.width) * pageWidth, ((clientY - box.y) / box.height) * pageHeight];
  }

  function makeGrip() {
    // Its events go no further, or the viewer beneath would pan or zoom too.
    const button = h("button", {
      onpointerdown: beginDrag,
      onpointermove: continueDrag,
      onlostpointercapture: endDrag,
      ondblclick: (event) => event.stopPropagation(),
      onkeydown: nudge,
    });
    const guide = svg("g");
    let handle = null;
    let figure = null;
    let point = null;

    /** Puts the grip at a point, or as near as the page allows. The guide may reach off the page. */
    function moveTo([x, y]) {
      point = [clamp(x, 0, pageWidth), clamp(y, 0, pageHeight)];
      button.style.left = `${(100 * point[0]) / pageWidth}%`;
      button.style.top = `${(100 * point[1]) / pageHeight}%`;
      guide.replaceChildren();
      if (handle.guide) guide.append(handle.guide(figure, [x, y]));
    }

    function beginDrag(event) {
      event.stopPropagation();
      button.setPointerCapture(event.pointerId);
      drag = { button, startPoint: point };
    }

    function continueDrag(event) {
      if (drag?.button === button) moveTo(pointOf(event));
    }

    function endDrag() {
      const hasMoved = drag && drag.startPoint !== point;
      drag = null;
      if (hasMoved) handle.drop(figure, point);
    }

    function nudge(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      const [right, down] = ARROWS[event.key];
      const step = NUDGE_SHARE * Math.min(pageWidth, pageHeight);
      moveTo([point[0] + right * step, point[1] + down * step]);
      handle.drop(figure, point);
    }

    function showHandle(newHandle) {
      handle = newHandle;
      figure = { ...figures[handle.layer], page: [pageWidth, pageHeight] };
      button.className = `grip ${handle.classes ?? ""}`;
      button.ariaLabel = handle.label;
      button.title = handle.label;
      moveTo(handle.at(figure));
    }

    function remove() {
      button.remove();
      guide.remove();
    }

    element.append(button);
    guides.append(guide);
    return { showHandle, remove };
  }

  /** Shows those handles that have a figure to lie on, and tells how many that is. A drag is not disturbed. */
  function showHandles(allHandles) {
    const handles = allHandles.filter((handle) => figures[handle.layer]);
    if (!drag) {
      while (grips.length > handles.length) grips.pop().remove();
      while (grips.length < handles.length) grips.push(makeGrip());
      handles.forEach((handle, index) => grips[index].showHandle(handle));
    }
    return handles.length;
  }

  function show(preview) {
    pageWidth = preview?.width ?? 1;
    pageHeight = preview?.height ?? 1;
    figures = preview?.figures ?? [];
    sheet.setAttribute("viewBox", `0 0 ${pageWidth} ${pageHeight}`);
  }

  /** Outlines cells. Each has an `outline`, and may have a `className`. */
  function outlineCells(cells) {
    const polygons = cells.map(({ outline, className }) =>
      svg("polygon", { points: outline.join(" "), class: className }),
    );
    cellOutlines.replaceChildren(...polygons);
  }

  return { element, show, showHandles, outlineCells, pointOf, figureOf: (layer) => figures[layer] };
}
