// Keys and pointers, as all the views read them.

/** The way that each arrow key points, as `[right, down]`. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The `button` of a pointer event from the left mouse button, a finger or a pen's tip. */
export const MAIN_BUTTON = 0;

/** The least width and height of a finger's target. base.css gives controls the same. */
export const FINGER_PIXELS = 44;

/** Tells whether the device can be touched, even if it also has a mouse. */
export function hasTouchScreen() {
  return matchMedia("(any-pointer: coarse)").matches;
}

/** Tells whether Ctrl, or a Mac's Command key, is held. */
export function holdsCommand(event) {
  return event.ctrlKey || event.metaKey;
}

/** Reads a key press as "undo" (Ctrl Z), "redo" (Ctrl Y, or Ctrl Shift Z) or null. */
export function historyShortcut(event) {
  if (!holdsCommand(event)) return null;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : null;
}

/** Measures how far apart two pointer events are, in pixels. */
export function pixelsBetween(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
}
