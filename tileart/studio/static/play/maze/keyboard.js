// Tracing by keyboard. Four arrows cannot tell six ways apart, so the ways on also have numbers.
import { centreOf, distance, nextTo, ranOn, walked } from "./trace.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COMPASS = ["right", "down right", "down", "down left", "left", "up left", "up", "up right"];
// These are cosines: the least that counts as an arrow's way, and what a way on gains over the way back.
const ROUGHLY = 0.3;
const ONWARD = 0.1;

function heading(maze, from, to) {
  const [start, end] = [centreOf(maze, from), centreOf(maze, to)];
  return end.map((own, axis) => (own - start[axis]) / distance(start, end));
}

export const waysOn = (maze, trace) => nextTo(maze, trace.at(-1)).filter((stop) => stop !== trace.at(-2));

function stopFor(maze, trace, [right, down]) {
  const ways = nextTo(maze, trace.at(-1)).map((stop) => {
    const [x, y] = heading(maze, trace.at(-1), stop);
    return { stop, fit: x * right + y * down + (stop === trace.at(-2) ? 0 : ONWARD) };
  });
  return ways.filter(({ fit }) => fit > ROUGHLY).sort((a, b) => b.fit - a.fit)[0]?.stop;
}

/** Whether some way on has no arrow that leads to it. */
export function needsNumbers(maze, trace) {
  const reached = Object.values(ARROWS).map((arrow) => stopFor(maze, trace, arrow));
  return waysOn(maze, trace).some((stop) => !reached.includes(stop));
}

/** For a screen reader. */
export function waysInWords(maze, trace) {
  const names = waysOn(maze, trace).map((stop, n) => {
    const [x, y] = heading(maze, trace.at(-1), stop);
    return `${n + 1}, ${COMPASS.at(Math.round(Math.atan2(y, x) / (Math.PI / 4)))}`;
  });
  return names.length ? `Ways on: ${names.join("; ")}.` : "Dead end.";
}

/** The trace after a key, or null for a key that is not the maze's. */
export function keyed(maze, trace, { key, shiftKey }) {
  if (key === "Backspace" || key === "Delete") return trace.length > 1 ? trace.slice(0, -1) : trace;
  if (!(key in ARROWS) && !/^[1-7]$/.test(key)) return null;
  const stop = key in ARROWS ? stopFor(maze, trace, ARROWS[key]) : waysOn(maze, trace)[key - 1];
  if (stop === undefined) return trace;
  const next = walked(maze, trace, [stop]);
  return shiftKey && key in ARROWS && next.length > trace.length ? ranOn(maze, next) : next;
}
