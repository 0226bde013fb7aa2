// Undo and Redo, for the drawing and for the piece editor. They belong to the tab, and outlast a reload.
// What is edited is a *state*, which is an object. A step holds the earlier values of only those keys that it changed.
import { h } from "../lib/dom.js";
import { newestThatFit, tabValue } from "../lib/store.js";

const MOST_STEPS = 200;
/** A tab has about five million characters of storage, which all the views share. */
const MOST_CHARACTERS = 600_000;
/** When storage is full, each further attempt asks for this many times less room. */
const SHRINK_FACTOR = 4;

function restoreSteps(stored) {
  return Array.isArray(stored) ? stored.filter((step) => step && typeof step === "object") : [];
}

/** Gives the step that would take these changes back. */
function reverseOf(changes, state) {
  return Object.fromEntries(Object.keys(changes).map((key) => [key, state[key]]));
}

/** Opens the history that this tab keeps under a name. `back` and `forward` give the changes to make, or null. */
export function openHistory(name) {
  const store = tabValue(name, {});
  let past = restoreSteps(store.get().past);
  let future = restoreSteps(store.get().future);
  let lastGesture = null;

  /** Stores as many steps as there is room for. The page itself still has them all. */
  function save() {
    for (let room = MOST_CHARACTERS; room >= 1; room /= SHRINK_FACTOR) {
      const isSaved = store.set({ past: newestThatFit(past, room), future: newestThatFit(future, room) });
      if (isSaved) return;
    }
  }

  function endGesture() {
    lastGesture = null;
  }

  function takeStep(from, to, state) {
    endGesture();
    if (from.length === 0) return null;
    const changes = from.pop();
    to.push(reverseOf(changes, state));
    save();
    return changes;
  }

  /** Notes changes that are about to be made. Those in a row with one `gesture`, such as a drag, are one step. */
  function record(state, changes, gesture) {
    if (gesture && gesture === lastGesture) return;
    lastGesture = gesture;
    past.push(reverseOf(changes, state));
    if (past.length > MOST_STEPS) past.shift();
    future = [];
    save();
  }

  function clear() {
    endGesture();
    past = [];
    future = [];
    save();
  }

  return {
    record,
    endGesture,
    clear,
    back: (state) => takeStep(past, future, state),
    forward: (state) => takeStep(future, past, state),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
  };
}

/** Makes the buttons Undo and Redo. `show()` greys whichever has nothing to do. */
export function makeHistoryButtons({ undo, redo, canUndo, canRedo }) {
  const undoButton = h("button", { onclick: undo }, "Undo");
  const redoButton = h("button", { onclick: redo }, "Redo");

  function show() {
    undoButton.ariaDisabled = !canUndo();
    redoButton.ariaDisabled = !canRedo();
  }

  return { elements: [undoButton, redoButton], show };
}
