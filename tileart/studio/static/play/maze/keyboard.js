// Tracing by keyboard. An arrow takes the passage that points most nearly its way.
// Four arrows cannot tell six or twelve ways apart, so the ways on also have numbers.
import { ARROWS } from "../../lib/input.js";
import { distance } from "../../lib/maths.js";
import { centreOf, neighboursOf, onwardStops, runToNextChoice, walk } from "./trace.js";

/** The key that takes each way on. A cell has up to twelve sides, so letters follow when the digits run out. */
export const WAY_KEYS = [..."123456789ABC"];
/** Eight directions, clockwise. */
const COMPASS = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];
// A passage's score for an arrow is the cosine of the angle between them.
const LEAST_SCORE = 0.3;
/** What a way on gains over the way back. */
const ONWARD_BONUS = 0.1;

/** Gives the direction from the head to a stop, as a vector of length 1. */
function directionTo(maze, trace, stop) {
  const from = centreOf(maze, trace.at(-1));
  const to = centreOf(maze, stop);
  const length = distance(from, to);
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** Finds the stop that an arrow leads to, or undefined if no passage goes roughly that way. */
function stopForArrow(maze, trace, [right, down]) {
  let bestStop;
  let bestScore = LEAST_SCORE;
  for (const stop of neighboursOf(maze, trace.at(-1))) {
    const [x, y] = directionTo(maze, trace, stop);
    const bonus = stop === trace.at(-2) ? 0 : ONWARD_BONUS;
    const score = x * right + y * down + bonus;
    if (score > bestScore) {
      bestStop = stop;
      bestScore = score;
    }
  }
  return bestStop;
}

/** Tells whether some way on has no arrow that leads to it. */
export function needsNumbers(maze, trace) {
  const arrowStops = Object.values(ARROWS).map((arrow) => stopForArrow(maze, trace, arrow));
  return onwardStops(maze, trace).some((stop) => !arrowStops.includes(stop));
}

/** Words the ways on, each with its key and its direction, for a screen reader. */
export function describeWays(maze, trace) {
  const ways = onwardStops(maze, trace).map((stop, index) => {
    const [x, y] = directionTo(maze, trace, stop);
    const eighthsOfATurn = Math.round(Math.atan2(y, x) / (Math.PI / 4));
    return `${WAY_KEYS[index]}, ${COMPASS.at(eighthsOfATurn)}`;
  });
  return ways.length ? `Ways on: ${ways.join("; ")}.` : "Dead end.";
}

function followArrow(maze, trace, arrow, runsOn) {
  const stop = stopForArrow(maze, trace, arrow);
  if (stop === undefined) return trace;
  const newTrace = walk(maze, trace, [stop]);
  const hasGrown = newTrace.length > trace.length;
  return runsOn && hasGrown ? runToNextChoice(maze, newTrace) : newTrace;
}

/** Gives the trace after a key, or null for a key that is not the maze's. */
export function followKey(maze, trace, { key, shiftKey }) {
  if (key === "Backspace" || key === "Delete") return trace.length > 1 ? trace.slice(0, -1) : trace;
  if (key in ARROWS) return followArrow(maze, trace, ARROWS[key], shiftKey);
  const wayIndex = WAY_KEYS.indexOf(key.toUpperCase());
  if (wayIndex < 0) return null;
  const stop = onwardStops(maze, trace)[wayIndex];
  return stop === undefined ? trace : walk(maze, trace, [stop]);
}
