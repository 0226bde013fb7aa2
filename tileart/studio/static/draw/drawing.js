// This tab's drawing, and every way of changing it. restore.js says what a drawing holds.
//
// A change makes a new drawing, stores it, and tells each watcher.
import { makeRows, sizeOf } from "./cells.js";
import { openHistory } from "./history.js";
import { NO_ANSWER, restoreDrawing, restorePuzzle } from "./restore.js";

/** Picks out all that a drawing's answer depends on. The time limit is no part of that. */
export function questionOf({ lattice, region, pieces, rotate, reflect, exact }) {
  return { lattice, region, pieces, rotate, reflect, exact };
}

/** Gives a drawing as the server's tasks take it. */
export function requestOf(drawing) {
  return { ...questionOf(drawing), seconds: drawing.seconds };
}

/** Tells whether two values are the same as JSON. */
export function isSame(first, second) {
  return JSON.stringify(first) === JSON.stringify(second);
}

/** Opens this tab's drawing from a `workStore`, and gives the functions that read, change and watch it. */
export function openDrawing(store, catalogue) {
  const history = openHistory("draw.history");
  const watchers = [];
  let current = restoreDrawing(store.get(), catalogue);

  function show(drawing) {
    current = drawing;
    for (const watcher of watchers) watcher(current);
  }

  function saveAndShow(drawing) {
    store.set(drawing);
    show(drawing);
  }

  /**
   * Changes some keys of the drawing, as a step for Undo. Changes in a row with the same `gesture` are one step.
   * A new question has no answer, until Undo brings the old one back.
   */
  function change(wanted, gesture = null) {
    if (Object.keys(wanted).every((key) => isSame(wanted[key], current[key]))) return;
    const isNewQuestion = !isSame(questionOf({ ...current, ...wanted }), questionOf(current));
    const changes = isNewQuestion ? { answer: NO_ANSWER, ...wanted } : wanted;
    history.record(current, changes, gesture);
    saveAndShow({ ...current, ...changes });
  }

  /** Keeps an answer or a sketch, which is no step for Undo. */
  function amend(changes) {
    history.endGesture();
    saveAndShow({ ...current, ...changes });
  }

  function applyHistoryStep(changes) {
    // The step may have come from storage, so the result is checked.
    if (changes) saveAndShow(restoreDrawing({ ...current, ...changes }, catalogue));
  }

  /** Sets the present lattice's puzzle aside, and takes up the one that was left on another. */
  function switchLattice(lattice) {
    if (lattice === current.lattice) return;
    const { region, offBoard, pieces, rotate, reflect, exact, answer } = current;
    const { [lattice]: waiting, ...others } = current.aside;
    const aside = { ...others, [current.lattice]: { region, offBoard, pieces, rotate, reflect, exact, answer } };
    change({ lattice, aside, ...restorePuzzle(waiting, lattice, catalogue) });
  }

  function blankDrawing(lattice) {
    const usual = restoreDrawing({ lattice }, catalogue);
    return { ...usual, region: makeRows(...sizeOf(usual.region), () => false) };
  }

  /** Lets go of the drawing. It stays among the others, unless nothing was ever done to it. */
  function putAway() {
    const isUntouched = isSame(current, blankDrawing(current.lattice));
    store.release(isUntouched);
    history.clear();
  }

  function beginAnother() {
    putAway();
    saveAndShow(blankDrawing(current.lattice));
  }

  function takeUp(entry) {
    putAway();
    show(restoreDrawing(store.take(entry), catalogue));
  }

  /** Calls `watcher(drawing)` at once, and after every change. */
  function watch(watcher) {
    watchers.push(watcher);
    watcher(current);
  }

  return {
    get: () => current,
    change,
    amend,
    switchLattice,
    beginAnother,
    takeUp,
    watch,
    undo: () => applyHistoryStep(history.back(current)),
    redo: () => applyHistoryStep(history.forward(current)),
    canUndo: history.canUndo,
    canRedo: history.canRedo,
  };
}
