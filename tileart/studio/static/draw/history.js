// Undo and Redo, which belong to the tab and outlast a reload.
// A step holds the earlier values of only those keys of the drawing that it changed.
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
function reverseOf(changes, drawing) {
  return Object.fromEntries(Object.keys(changes).map((key) => [key, drawing[key]]));
}

/** Opens this tab's history. `back` and `forward` give the changes to make to the drawing, or null. */
export function openHistory() {
  const store = tabValue("draw.history", {});
  let past = restoreSteps(store.get().past);
  let future = restoreSteps(store.get().future);

  /** Stores as many steps as there is room for. The page itself still has them all. */
  function save() {
    for (let room = MOST_CHARACTERS; room >= 1; room /= SHRINK_FACTOR) {
      const isSaved = store.set({ past: newestThatFit(past, room), future: newestThatFit(future, room) });
      if (isSaved) return;
    }
    store.set(null);
  }

  function takeStep(from, to, drawing) {
    if (from.length === 0) return null;
    const changes = from.pop();
    to.push(reverseOf(changes, drawing));
    save();
    return changes;
  }

  function record(drawing, changes) {
    past.push(reverseOf(changes, drawing));
    if (past.length > MOST_STEPS) past.shift();
    future = [];
    save();
  }

  function clear() {
    past = [];
    future = [];
    save();
  }

  return {
    record,
    clear,
    back: (drawing) => takeStep(past, future, drawing),
    forward: (drawing) => takeStep(future, past, drawing),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
  };
}
