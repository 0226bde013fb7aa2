// This tab's drawing and every way of changing it. restore.js says what a drawing holds.
import { made, sizeOf } from "./cells.js";
import { keptHistory } from "./history.js";
import { NO_ANSWER, restored, restoredPuzzle } from "./restore.js";

/** All that the answer depends on, which the time limit is not. */
export const questionOf = ({ lattice, region, pieces, rotate, reflect, exact }) => ({ lattice, region, pieces, rotate, reflect, exact });
export const requestOf = (drawing) => ({ ...questionOf(drawing), seconds: drawing.seconds });
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `store` is a `work(…)`. */
export function keptDrawing(store, catalogue) {
  const [history, watchers] = [keptHistory(), []];
  let now = restored(store.get(), catalogue);
  let lastGesture = null;

  function show(drawing) {
    now = drawing;
    for (const watcher of watchers) watcher(now);
  }

  function become(drawing) {
    store.set(drawing);
    show(drawing);
  }

  /** Changes with the same `gesture` are undone as one. A new question has no answer, until Undo brings the old one back. */
  function change(wanted, gesture = null) {
    if (Object.keys(wanted).every((key) => isSame(wanted[key], now[key]))) return;
    const isNewQuestion = !isSame(questionOf({ ...now, ...wanted }), questionOf(now));
    const changes = isNewQuestion ? { answer: NO_ANSWER, ...wanted } : wanted;
    if (!gesture || gesture !== lastGesture) history.record(now, changes);
    lastGesture = gesture;
    become({ ...now, ...changes });
  }

  function travel(changes) {
    lastGesture = null;
    if (changes) become(restored({ ...now, ...changes }, catalogue));
  }

  function blank(lattice) {
    const usual = restored({ lattice }, catalogue);
    return { ...usual, region: made(...sizeOf(usual.region), () => false) };
  }

  /** The drawing stays among the others, unless nothing was ever done to it. */
  function putAway() {
    store.release(isSame(now, blank(now.lattice)));
    history.clear();
    lastGesture = null;
  }

  return {
    get: () => now,
    change,
    /** Keeps an answer or a sketch, which is no step for Undo. */
    amend(changes) {
      lastGesture = null;
      become({ ...now, ...changes });
    },
    switchTo(lattice) {
      if (lattice === now.lattice) return;
      const { region, pieces, rotate, reflect, exact, answer } = now;
      const { [lattice]: waiting, ...others } = now.aside;
      const aside = { ...others, [now.lattice]: { region, pieces, rotate, reflect, exact, answer } };
      change({ lattice, aside, ...restoredPuzzle(waiting, lattice, catalogue) });
    },
    beginAnother() {
      putAway();
      become(blank(now.lattice));
    },
    takeUp(entry) {
      putAway();
      show(restored(store.take(entry), catalogue));
    },
    undo: () => travel(history.back(now)),
    redo: () => travel(history.forward(now)),
    canUndo: history.canUndo,
    canRedo: history.canRedo,
    watch(watcher) {
      watchers.push(watcher);
      watcher(now);
    },
  };
}
