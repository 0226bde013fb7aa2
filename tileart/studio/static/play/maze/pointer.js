// Tracing by finger, pen or mouse. A stroke is one move for Undo. A drag that starts away from the trace scrolls.
import { MAIN_BUTTON, pixelsBetween } from "../../lib/input.js";
import { followDrag, followPress } from "./follow.js";
import { hasArrived } from "./trace.js";

/** How far from the head a press still takes hold of it, by the kind of pointer. */
const GRASP_PIXELS = { touch: 24, pen: 12, mouse: 10 };
/** How far a tap may slip. */
const SLOP_PIXELS = 7;

/** Lists the points that a pointer has passed. A fast finger is reported once a frame, with several points. */
function pointsPassed(event, frame) {
  const coalescedEvents = event.getCoalescedEvents?.() ?? [];
  const events = coalescedEvents.length ? coalescedEvents : [event];
  return events.map(frame.pointOf);
}

/** Listens to the pointer on the sheet. `actions` has `currentTrace()`, `playTrace(trace)` and `showMiss()`. */
export function usePointer(maze, sheet, frame, actions) {
  /**
   * The stroke in progress, or null. It has the event of its `press`, the frame's `scrollLeft` and `scrollTop` then,
   * its `trace` so far, which is null if the press missed, and the function `traceTo(point)` that carries that on.
   */
  let stroke = null;

  const isOfStroke = (event) => event.pointerId === stroke?.press.pointerId;
  const isSolved = () => hasArrived(maze, actions.currentTrace());

  /** Ends the stroke, and plays what it traced. */
  function finishStroke() {
    const trace = stroke?.trace;
    stroke = null;
    if (trace) actions.playTrace(trace);
  }

  /** Ends the stroke, and forgets what it traced. */
  function release() {
    if (stroke?.trace) sheet.show(actions.currentTrace());
    stroke = null;
  }

  function setStrokeTrace(trace) {
    stroke.trace = trace;
    sheet.show(trace);
    if (hasArrived(maze, trace)) finishStroke();
  }

  function beginStroke(event) {
    if (event.button !== MAIN_BUTTON || !event.isPrimary) return;
    const point = frame.pointOf(event);
    const { scrollLeft, scrollTop } = frame.element;
    stroke = { press: event, scrollLeft, scrollTop, trace: null };
    sheet.element.setPointerCapture(event.pointerId);
    if (isSolved()) return;
    const graspPixels = GRASP_PIXELS[event.pointerType] ?? GRASP_PIXELS.mouse;
    const trace = followPress(maze, actions.currentTrace(), point, graspPixels / frame.pixelsPerUnit());
    if (!trace) return;
    stroke.traceTo = followDrag(maze, trace, point);
    setStrokeTrace(trace);
  }

  function scrollWith(event) {
    const left = stroke.scrollLeft + stroke.press.clientX - event.clientX;
    const top = stroke.scrollTop + stroke.press.clientY - event.clientY;
    frame.element.scrollTo(left, top);
  }

  function traceWith(event) {
    let { trace } = stroke;
    for (const point of pointsPassed(event, frame)) {
      if (!hasArrived(maze, trace)) trace = stroke.traceTo(point);
    }
    setStrokeTrace(trace);
  }

  sheet.element.addEventListener("pointerdown", beginStroke);
  sheet.element.addEventListener("pointermove", (event) => {
    if (!isOfStroke(event)) return;
    if (stroke.trace) traceWith(event);
    else scrollWith(event);
  });
  sheet.element.addEventListener("pointerup", (event) => {
    if (!isOfStroke(event)) return;
    const hasScrolled = frame.element.matches(".zoomed") && pixelsBetween(event, stroke.press) > SLOP_PIXELS;
    // A flick may leave the screen well beyond the last point at which it was seen to move.
    if (stroke.trace) traceWith(event);
    else if (!hasScrolled && !isSolved()) actions.showMiss();
    finishStroke();
  });
  sheet.element.addEventListener("pointercancel", (event) => {
    if (isOfStroke(event)) finishStroke();
  });
  // A finger that rests would otherwise open the browser's menu.
  sheet.element.addEventListener("contextmenu", (event) => {
    if (stroke) event.preventDefault();
  });
  return { release };
}
