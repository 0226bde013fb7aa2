// How the trace follows a finger, a pen or a mouse.
//
// A finger is inexact: it cuts corners, brushes walls and, when fast, is seen only every few cells. So each time that
// it moves, two things are tried. First the trace catches up: if a short and fairly straight passage leads from the
// head to the finger's cell, the trace takes it. Failing that, the head is pulled: the finger's path is walked in small
// strides, and the head slides along any passage that brings it closer. Neither can cross a wall.
import { distance, pointAlong, polygonContains } from "../../lib/maths.js";
import { centreOf, findRoute, hasArrived, neighboursOf, walk } from "./trace.js";

// These are in spacings. A maze's `spacing` is the usual distance from a cell's centre to the next.
/** The steps in which a finger's path is walked. */
const STRIDE = 0.3;
/** A finger has no hold on a cell that is further away than this. */
const REACH = 2;
const LONGEST_CATCH_UP = 9;
/** How far the head may have been behind the finger before it moved. */
const LAG = 1.5;
/** The extra length allowed for a corner. With more, a finger that slipped over a wall would be led round its end. */
const MOST_SLACK = 1.35;
/** A press this near to the head takes hold of it. */
const ON_HEAD = 0.6;
/** A press this near to the head takes hold of it too, if it means nothing else. */
const NEAR_HEAD = 1.5;

/** How many times longer than the straight line a route may be, and still be what a fast finger meant. */
const WINDING = 1.6;
/** The steps from a cell back to itself, round a corner where three cells meet. */
const STEPS_ROUND_A_CORNER = 3;

/** Measures a maze's spacing, as the median over its passages. */
export function measureSpacing(maze) {
  const lengths = maze.stops.flatMap(({ centre }, stop) =>
    neighboursOf(maze, stop).map((neighbour) => distance(centre, centreOf(maze, neighbour))),
  );
  lengths.sort((first, second) => first - second);
  return lengths[Math.floor(lengths.length / 2)] ?? maze.cell;
}

function distanceTo(maze, stop, point) {
  return distance(centreOf(maze, stop), point);
}

/** Tells whether a point is in a stop's cell. */
function isInCell(maze, stop, point) {
  // Most cells are far away, and this rules them out quickly.
  if (distanceTo(maze, stop, point) > REACH * maze.spacing) return false;
  return polygonContains(maze.stops[stop].outline, point);
}

/**
 * Picks the first stop whose cell holds a point, or else the one whose centre is nearest.
 * Centres alone would not do: much of a large cell is nearer to a small neighbour's centre than to its own.
 */
function nearestStop(maze, stops, point) {
  const holder = stops.find((stop) => isInCell(maze, stop, point));
  if (holder !== undefined) return holder;
  let nearest = stops[0];
  for (const stop of stops) {
    if (distanceTo(maze, stop, point) < distanceTo(maze, nearest, point)) nearest = stop;
  }
  return nearest;
}

/**
 * Leads the trace to the cell at this point, or gives null if no short and fairly straight passage goes there.
 * `fingerTravel` is how far the finger has moved since it was last seen.
 */
function catchUp(maze, trace, point, fingerTravel = Infinity) {
  const target = centreOf(maze, nearestStop(maze, [...maze.stops.keys()], point));
  if (distance(target, point) > REACH * maze.spacing) return null;
  // A finger that has crept through walls is far from the head, but has hardly travelled, and gets no such help.
  const straightLength = Math.min(distanceTo(maze, trace.at(-1), target), fingerTravel + LAG * maze.spacing);
  const slack = Math.min(WINDING * fingerTravel, MOST_SLACK * maze.spacing);
  const longest = Math.min(WINDING * straightLength + slack, LONGEST_CATCH_UP * maze.spacing);
  // A bridge and the passage under it share a centre, and either will do.
  const isAtTarget = (stop) => distanceTo(maze, stop, target) === 0;
  const route = findRoute(maze, trace, isAtTarget, longest);
  return route ? walk(maze, trace, route) : null;
}

/**
 * Catches up from the other deck of the bridge that the head is on, or gives null.
 * Where three cells meet, a finger that cuts the corner into a bridge's cell may have meant either deck. Only its way
 * out shows which.
 */
function catchUpFromOtherDeck(maze, trace, point, fingerTravel) {
  const head = trace.at(-1);
  const isOtherDeck = (stop) => stop !== head && distanceTo(maze, stop, centreOf(maze, head)) === 0;
  const route = findRoute(maze, trace, isOtherDeck, LONGEST_CATCH_UP * maze.spacing);
  if (!route || route.length > STEPS_ROUND_A_CORNER) return null;
  return catchUp(maze, walk(maze, trace, route), point, fingerTravel);
}

/** Slides the head towards a point near it, for as long as a passage brings it closer. */
function pullHead(maze, trace, point) {
  const head = trace.at(-1);
  if (distanceTo(maze, head, point) > REACH * maze.spacing) return trace;
  const nearest = nearestStop(maze, [head, ...neighboursOf(maze, head)], point);
  const newTrace = walk(maze, trace, [nearest]);
  const hasMoved = newTrace.at(-1) !== head;
  return hasMoved ? pullHead(maze, newTrace, point) : trace;
}

/** Gives the trace after a finger has moved between two points, which lie far apart if it was fast. */
export function followDrag(maze, trace, from, to) {
  const fingerTravel = distance(from, to);
  const caughtUp = catchUp(maze, trace, to, fingerTravel) ?? catchUpFromOtherDeck(maze, trace, to, fingerTravel);
  if (caughtUp) return caughtUp;
  const strides = Math.ceil(fingerTravel / (STRIDE * maze.spacing));
  let newTrace = trace;
  for (let stride = 1; stride <= strides && !hasArrived(maze, newTrace); stride += 1) {
    newTrace = pullHead(maze, newTrace, pointAlong(from, to, stride, strides));
  }
  return newTrace;
}

/** Gives the trace after a press at this point, or null if the press misses it. The finger covers `fingerRadius`. */
export function followPress(maze, trace, point, fingerRadius) {
  const caughtUp = catchUp(maze, trace, point);
  const distanceToHead = distanceTo(maze, trace.at(-1), point);
  // A finger that covers the head must not cut the trace where it also covers an earlier part.
  if (distanceToHead < Math.max(fingerRadius, ON_HEAD * maze.spacing)) return caughtUp ?? trace;
  const nearestTraced = nearestStop(maze, trace, point);
  if (isInCell(maze, nearestTraced, point)) return walk(maze, trace, [nearestTraced]);
  if (caughtUp) return caughtUp;
  return distanceToHead < NEAR_HEAD * maze.spacing ? trace : null;
}
