// Release 1 kept a solution and a sketch beside its one drawing. They move into the drawing on the first visit.
import { remembered } from "../lib/store.js";
import { isMarks, isSketch } from "./restore.js";
import { unfinishedErrand } from "./solver.js";

function taken(name) {
  const store = remembered(name, {});
  const value = store.get();
  store.set(null);
  return value;
}

export function takeOverRelease1(drawing) {
  const [sketch, { puzzle, solution, seen }] = [taken("draw.sketch"), taken("draw.solution")];
  const { region, pieces, rotate, reflect, exact, sketches } = drawing.get();
  if (isSketch(sketch)) drawing.amend({ sketches: { ...sketches, square: sketch } });
  // It kept a picture and not the pieces' places, but the seed finds them again.
  if (puzzle === JSON.stringify({ region, pieces, rotate, reflect, exact, seconds: 0 }) && isMarks(seen)) {
    unfinishedErrand.set({ task: "solve", seed: solution?.seed, seen: seen.slice(0, -1) });
  }
}
