// Undo and Redo, which belong to the tab and outlast a reload. A step holds the earlier values of the keys that it changed.
import { inThisTab } from "../lib/store.js";

const STEPS_KEPT = 200;
/** A tab has about five million characters of storage, which all the views share. */
const MOST_CHARACTERS = 600_000;

const stepsIn = (stored) => (Array.isArray(stored) ? stored.filter((step) => step && typeof step === "object") : []);

/** The newest steps that fit in so many characters. */
function newest(steps, characters) {
  let used = 0;
  const lastTooOld = steps.findLastIndex((step) => (used += JSON.stringify(step).length) > characters);
  return steps.slice(lastTooOld + 1);
}

const valuesOf = (drawing, changes) => Object.fromEntries(Object.keys(changes).map((key) => [key, drawing[key]]));

export function keptHistory() {
  const store = inThisTab("draw.history", {});
  const [past, future] = [stepsIn(store.get().past), stepsIn(store.get().future)];

  /** In full storage, fewer steps are kept. The page itself still has them all. */
  function save() {
    for (let room = MOST_CHARACTERS; room >= 1; room /= 4) {
      if (store.set({ past: newest(past, room), future: newest(future, room) })) return;
    }
    store.set(null);
  }

  /** The changes that take `drawing` one step along, or null. */
  function travel(from, to, drawing) {
    if (!from.length) return null;
    const changes = from.pop();
    to.push(valuesOf(drawing, changes));
    save();
    return changes;
  }

  return {
    record(drawing, changes) {
      past.push(valuesOf(drawing, changes));
      if (past.length > STEPS_KEPT) past.shift();
      future.length = 0;
      save();
    },
    back: (drawing) => travel(past, future, drawing),
    forward: (drawing) => travel(future, past, drawing),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
    clear() {
      past.length = future.length = 0;
      save();
    },
  };
}
