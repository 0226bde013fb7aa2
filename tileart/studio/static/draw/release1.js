// Release 1 kept a solution and a sketch beside its one drawing. They move into the drawing on the first visit.
import { preference } from "../lib/store.js";
import { isMarks, isSketch } from "./restore.js";
import { unfinishedSearch } from "./solver.js";

function readAndRemove(name) {
  const store = preference(name, {});
  const value = store.get();
  store.set(null);
  return value;
}

/** Moves whatever release 1 left in storage into this drawing. */
export function upgradeFromRelease1(drawing) {
  const sketch = readAndRemove("draw.sketch");
  const { puzzle, solution, seen } = readAndRemove("draw.solution");
  const { region, pieces, rotate, reflect, exact, sketches } = drawing.get();
  if (isSketch(sketch)) drawing.amend({ sketches: { ...sketches, square: sketch } });

  const isSamePuzzle = puzzle === JSON.stringify({ region, pieces, rotate, reflect, exact, seconds: 0 });
  if (isSamePuzzle && isMarks(seen)) {
    // It kept a picture and not the pieces' places, but the seed finds them again.
    unfinishedSearch.set({ task: "solve", seed: solution?.seed, seen: seen.slice(0, -1) });
  }
}
