// The drawing (region, pieces and rules), with its history, kept across reloads.
import { remembered } from "../lib/store.js";
import { STARTS, isDrawing } from "./cells.js";

export const MAX_COPIES = 100_000;
export const TIME_LIMITS = { 2: "2 seconds", 10: "10 seconds", 60: "1 minute", 600: "10 minutes", 3600: "1 hour" };
const STEPS_KEPT = 200;

/** A piece is `{name, count}`, with a `shape` if it is the user's own. A count of null is any. */
function restored(stored, families) {
  const standard = new Set(Object.values(families).flat().map((piece) => piece.name));
  const isPiece = (piece) =>
    typeof piece?.name === "string" &&
    (piece.count === null || (Number.isInteger(piece.count) && piece.count > 0 && piece.count <= MAX_COPIES)) &&
    (typeof piece.shape === "string" ? isDrawing(piece.shape.split("/")) : standard.has(piece.name));
  const tidy = ({ name, count, shape }) => [name, typeof shape === "string" ? { name, count, shape } : { name, count }];
  return {
    region: isDrawing(stored.region) ? stored.region : STARTS.Rectangle,
    pieces: Array.isArray(stored.pieces)
      ? [...new Map(stored.pieces.filter(isPiece).map(tidy)).values()]
      : families.pentominoes.filter((piece) => !piece.mirror).map(({ name }) => ({ name, count: 1 })),
    rotate: stored.rotate !== false,
    reflect: stored.reflect !== false,
    exact: stored.exact !== false,
    seconds: Object.keys(TIME_LIMITS).map(Number).includes(stored.seconds) ? stored.seconds : 60,
  };
}

export function keptDrawing(families) {
  const store = remembered("draw.drawing", {});
  const [past, future, watchers] = [[], [], []];
  let now = restored(store.get(), families);
  let lastGesture = null;

  function become(drawing) {
    store.set((now = drawing));
    for (const watcher of watchers) watcher(now);
  }

  function travel(from, to) {
    if (!from.length) return;
    lastGesture = null;
    to.push(now);
    become(from.pop());
  }

  return {
    get: () => now,
    /** Changes with the same `gesture` are undone as one. */
    change(changes, gesture = null) {
      const next = { ...now, ...changes };
      if (JSON.stringify(next) === JSON.stringify(now)) return;
      if (!gesture || gesture !== lastGesture) past.push(now);
      if (past.length > STEPS_KEPT) past.shift();
      lastGesture = gesture;
      future.length = 0;
      become(next);
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
    watch(watcher) {
      watchers.push(watcher);
      watcher(now);
    },
  };
}
