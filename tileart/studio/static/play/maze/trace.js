// A maze as a graph, and the player's line through it.
//
//   stop    A place that the line can reach, known by its index in `maze.stops`. Each cell is one stop, except that a
//           bridge and the passage under it are two, one on each deck. A stop has its cell's `centre` and `outline`.
//   way     An open side of a stop. It leads `to` another stop, or to null, which is the outside.
//   trace   The player's line, as a list of stops from the start. It follows passages, and never meets itself.
//   head    The last stop of the trace.
//   move    A change to a trace, as `[how many stops to keep, ...the stops to add]`. Saved games hold these.
import { distance } from "../../lib/maths.js";

/** Lists the stops that a passage joins to this one. */
export function neighboursOf(maze, stop) {
  return maze.stops[stop].ways.map((way) => way.to).filter((neighbour) => neighbour !== null);
}

/** Lists the neighbours of the head, other than the one that the trace came from. */
export function onwardStops(maze, trace) {
  const previous = trace.at(-2);
  return neighboursOf(maze, trace.at(-1)).filter((stop) => stop !== previous);
}

/** Gives the centre of a stop's cell, in the units of the maze's picture. */
export function centreOf(maze, stop) {
  return maze.stops[stop].centre;
}

/** Tells whether the trace has reached the finish. */
export function hasArrived(maze, trace) {
  return trace.at(-1) === maze.finish.stop;
}

/** Tells whether a list from storage is a trace of this maze. */
export function isTrace(maze, stops) {
  if (stops[0] !== maze.start.stop) return false;
  const meetsItself = new Set(stops).size < stops.length;
  const followsPassages = stops.every(
    (stop, index) => index === 0 || neighboursOf(maze, stops[index - 1]).includes(stop),
  );
  return followsPassages && !meetsItself;
}

/** Gives the move that turns one trace into another. */
export function moveBetween(oldTrace, newTrace) {
  const firstDifference = newTrace.findIndex((stop, index) => stop !== oldTrace[index]);
  if (firstDifference < 0) return [newTrace.length];
  return [firstDifference, ...newTrace.slice(firstDifference)];
}

/** Gives the trace after a move. */
export function applyMove(trace, [keptCount, ...addedStops]) {
  return [...trace.slice(0, keptCount), ...addedStops];
}

/** Leads a trace along these stops. Stepping on to the trace itself backs up to there. The finish leads nowhere. */
export function walk(maze, trace, stops) {
  const newTrace = [...trace];
  for (const stop of stops) {
    const earlierVisit = newTrace.lastIndexOf(stop);
    if (earlierVisit >= 0) newTrace.length = earlierVisit + 1;
    else if (!hasArrived(maze, newTrace)) newTrace.push(stop);
  }
  return newTrace;
}

/** Carries a trace on until there is a choice, a dead end or the finish. */
export function runToNextChoice(maze, trace) {
  const newTrace = [...trace];
  while (!hasArrived(maze, newTrace)) {
    const onward = onwardStops(maze, newTrace);
    if (onward.length !== 1 || newTrace.includes(onward[0])) break;
    newTrace.push(onward[0]);
  }
  return newTrace;
}

/**
 * Finds the fewest stops that lead from the head to one that `isGoal`, or null if there is none.
 * The route is no longer than `maxDistance`, and enters only stops that it `mayEnter`.
 *
 * This is a breadth-first search. A Map is iterated in the order of insertion, additions included, so `visits` is both
 * the queue and the record of how each stop was reached. Distances run from centre to centre.
 */
export function findRoute(maze, trace, isGoal, { maxDistance = Infinity, mayEnter = () => true } = {}) {
  const head = trace.at(-1);
  const behindHead = trace.at(-2);
  const visits = new Map([[head, { travelled: 0, cameFrom: null }]]);

  function routeTo(goal) {
    const stops = [];
    for (let stop = goal; stop !== head; stop = visits.get(stop).cameFrom) stops.push(stop);
    return stops.reverse();
  }

  for (const [stop, visit] of visits) {
    if (isGoal(stop)) return routeTo(stop);
    // The way back is tried last, so that going on wins where the two are equally short.
    const neighbours = neighboursOf(maze, stop);
    const waysOn = neighbours.filter((neighbour) => neighbour !== behindHead);
    const wayBack = neighbours.filter((neighbour) => neighbour === behindHead);
    for (const neighbour of [...waysOn, ...wayBack]) {
      const travelled = visit.travelled + distance(centreOf(maze, stop), centreOf(maze, neighbour));
      const isOpen = !visits.has(neighbour) && travelled <= maxDistance && mayEnter(neighbour);
      if (isOpen) visits.set(neighbour, { travelled, cameFrom: stop });
    }
  }
  return null;
}

/** Backs a trace out of any wrong turn, and takes it the right way as far as the next choice. */
export function followHint(maze, trace) {
  const route = findRoute(maze, trace, (stop) => stop === maze.finish.stop);
  const tracedStops = new Set(trace);
  const firstNewIndex = route.findLastIndex((stop) => tracedStops.has(stop)) + 1;
  const onTheRightWay = walk(maze, trace, route.slice(0, firstNewIndex + 1));
  return runToNextChoice(maze, onTheRightWay);
}
