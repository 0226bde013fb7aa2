// Tracing by finger, pen or mouse. A stroke is one move for Undo. A drag that starts away from the trace scrolls.
import { caughtUp, centreOf, distance, followed, hasArrived, nearest, walked } from "./trace.js";

// In pixels: how far from the head a press still takes hold of it, and how far a tap may slip.
const GRASP = { touch: 24, pen: 12, mouse: 10 };
const SLOP = 7;

export function usePointer(maze, sheet, frame, actions) {
  let stroke = null;

  /** The trace that a press at this point begins with, or null if it misses. */
  function grasped(point, pointerType) {
    const trace = actions.now();
    const away = (stop) => distance(centreOf(maze, stop), point);
    const closest = nearest(maze, trace, point);
    const caught = caughtUp(maze, trace, point);
    const isAtHead = away(trace.at(-1)) < Math.max((GRASP[pointerType] ?? GRASP.mouse) / frame.unit(), 0.6 * maze.step);
    // A finger that covers the head must not cut the trace where it also covers an earlier part.
    if (isAtHead) return caught ?? trace;
    if (away(closest) < 0.5 * maze.step) return walked(maze, trace, [closest]);
    return caught ?? (away(trace.at(-1)) < 1.5 * maze.step ? trace : null);
  }

  function end() {
    const { trace } = stroke ?? {};
    stroke = null;
    if (trace) actions.trace(trace);
  }

  function release() {
    if (stroke?.trace) sheet.show(actions.now());
    stroke = null;
  }

  function extend(trace) {
    stroke.trace = trace;
    sheet.show(trace);
    if (hasArrived(maze, trace)) end();
  }

  sheet.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const point = frame.pointOf(event);
    const trace = hasArrived(maze, actions.now()) ? null : grasped(point, event.pointerType);
    const { scrollLeft, scrollTop } = frame.element;
    stroke = { id: event.pointerId, point, x: event.clientX, y: event.clientY, scrollLeft, scrollTop };
    sheet.element.setPointerCapture(event.pointerId);
    if (trace) extend(trace);
  });
  sheet.element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== stroke?.id) return;
    if (!stroke.trace) return frame.element.scrollTo(stroke.scrollLeft + stroke.x - event.clientX, stroke.scrollTop + stroke.y - event.clientY);
    // The browser reports a fast finger once a frame, with the places that it passed on the way.
    const passed = event.getCoalescedEvents?.() ?? [];
    let { trace } = stroke;
    for (const point of (passed.length ? passed : [event]).map(frame.pointOf)) {
      if (!hasArrived(maze, trace)) trace = followed(maze, trace, stroke.point, point);
      stroke.point = point;
    }
    extend(trace);
  });
  sheet.element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== stroke?.id) return;
    const hasScrolled = frame.element.matches(".zoomed") && Math.hypot(event.clientX - stroke.x, event.clientY - stroke.y) > SLOP;
    if (!stroke.trace && !hasScrolled && !hasArrived(maze, actions.now())) actions.missed();
    end();
  });
  sheet.element.addEventListener("pointercancel", (event) => event.pointerId === stroke?.id && end());
  sheet.element.addEventListener("contextmenu", (event) => stroke && event.preventDefault());
  return { release };
}
