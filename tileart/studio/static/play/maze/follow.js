// How the trace follows a finger, a pen or a mouse.
//
// A finger is inexact: it cuts corners, brushes walls and, when fast, is seen only every few cells. A *sighting* is a
// `point` where it was seen, with the `trace` as it then was. At each new point, three things are tried:
//
//   1. Catching up. If a passage to the finger's cell runs close beside the finger's path, and is not much longer than
//      that, the trace takes it. So the player has shown the way, and the search only fills in the corners.
//   2. Pulling. The finger's path is walked in strides, and the head slides along any passage that brings it closer.
//   3. Looking back. If the head is still left behind, it took a wrong turn or was caught at a corner. So catching up
//      is tried again from earlier sightings.
//
// None of them can cross a wall. A lesson with a rule has no walls, and its passages are the answer. There, the trace
// goes only to the cell that the finger is in, and fills in no more than one corner.
import { distance, distanceToSegment, pointAlong, polygonContains } from "../../lib/maths.js";
import { centreOf, findRoute, hasArrived, neighboursOf, walk } from "./trace.js";

// These are in spacings. A maze's `spacing` is the usual distance from a cell's centre to the next.
/** The steps in which a finger's path is walked. */
const STRIDE = 0.3;
/** A finger has no hold on a cell that is further away than this. */
const REACH = 2;
/** A head that is further than this from the finger has been left behind. */
const LAG = 1.5;
/** The extra length allowed for a corner. With more, a finger that slipped over a wall would be led round its end. */
const MOST_SLACK = 0.9;
/** How far a passage may stray from a slow finger's path, and from the fastest. */
const LEAST_STRAY = 1.2;
const MOST_STRAY = 2.5;
/** How far back along the finger's path sightings are remembered, and how closely. */
const MEMORY = 8;
const SIGHTING_GAP = 0.5;
/** The length of two steps, with some to spare. */
const ROUND_A_CORNER = 2.2;
/** How far from the head a press may lead the trace. */
const PRESS_REACH = 4;
/** A press this near to the head takes hold of it. */
const ON_HEAD = 0.6;
/** A press this near to the head takes hold of it too, if it means nothing else. */
const NEAR_HEAD = 1.5;

/** How many times longer a route may be than the finger's path, or than the straight line from the head. */
const WINDING = 2;
const WINDING_FROM_HEAD = 1.6;
/** How far a finger may have swerved between two sightings, as a share of the distance between them. */
const SWERVE = 0.3;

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

/** Lists the straight legs between points, each as `[from, to]`. */
function legsOf(points) {
  return points.slice(1).map((point, index) => [points[index], point]);
}

function lengthOf(points) {
  return legsOf(points).reduce((sum, leg) => sum + distance(...leg), 0);
}

/** Tells whether a stop is near enough to one leg of the finger's path that the finger may have meant it. */
function isBesideLeg(maze, stop, [from, to]) {
  const stray = Math.min(LEAST_STRAY * maze.spacing + SWERVE * distance(from, to), MOST_STRAY * maze.spacing);
  return distanceToSegment(centreOf(maze, stop), from, to) <= stray || isInCell(maze, stop, to);
}

/** Finds the centre of the cell that a point is in or nearest to, or gives null if it is out of reach of the maze. */
function centreNear(maze, point) {
  const centre = centreOf(maze, nearestStop(maze, [...maze.stops.keys()], point));
  return distance(centre, point) <= REACH * maze.spacing ? centre : null;
}

/**
 * Leads the trace to the cell whose centre is `target`, by a passage that keeps to the finger's `path`.
 * Gives null if there is none.
 */
function catchUp(maze, trace, path, target) {
  const legs = legsOf(path);
  const fingerTravel = lengthOf(path);
  // A finger that has crept through walls is far from the head, but has hardly travelled, and gets no such help.
  const straightLength = Math.min(distanceTo(maze, trace.at(-1), target), fingerTravel + LAG * maze.spacing);
  const slack = Math.min(WINDING * fingerTravel, MOST_SLACK * maze.spacing);
  const maxDistance = Math.max(WINDING * fingerTravel, WINDING_FROM_HEAD * straightLength) + slack;
  const mayEnter = (stop) => legs.some((leg) => isBesideLeg(maze, stop, leg));
  // A bridge and the passage under it share a centre, and either will do.
  const isAtTarget = (stop) => distanceTo(maze, stop, target) === 0;
  const route = findRoute(maze, trace, isAtTarget, { maxDistance, mayEnter });
  return route ? walk(maze, trace, route) : null;
}

/** Catches up from the latest sighting that allows it, or gives null. */
function lookBack(maze, sightings, point, target) {
  const path = [point];
  for (const sighting of sightings.toReversed()) {
    path.unshift(sighting.point);
    const caughtUp = catchUp(maze, sighting.trace, path, target);
    if (caughtUp) return caughtUp;
  }
  return null;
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

/** Moves the head into the cell that a point is in, if that is the next one or just round a corner. */
function stepHead(maze, trace, point) {
  const isUnderFinger = (stop) => isInCell(maze, stop, point);
  const route = findRoute(maze, trace, isUnderFinger, { maxDistance: ROUND_A_CORNER * maze.spacing });
  return route?.length ? walk(maze, trace, route) : trace;
}

/** Walks from a sighting straight to a point, and applies `moveHead` at each stride. */
function strideFrom(maze, sighting, point, moveHead) {
  const strides = Math.ceil(distance(sighting.point, point) / (STRIDE * maze.spacing));
  let { trace } = sighting;
  for (let stride = 1; stride <= strides && !hasArrived(maze, trace); stride += 1) {
    trace = moveHead(maze, trace, pointAlong(sighting.point, point, stride, strides));
  }
  return trace;
}

/** Gives the trace once the finger has moved on to this point. */
function traceTo(maze, sightings, point) {
  const last = sightings.at(-1);
  if (distance(last.point, point) === 0) return last.trace;
  if (maze.has_rule) return strideFrom(maze, last, point, stepHead);
  const target = centreNear(maze, point);
  const caughtUp = target && catchUp(maze, last.trace, [last.point, point], target);
  if (caughtUp) return caughtUp;
  const pulled = strideFrom(maze, last, point, pullHead);
  const isLeftBehind = distanceTo(maze, pulled.at(-1), point) > LAG * maze.spacing;
  if (!target || !isLeftBehind || hasArrived(maze, pulled)) return pulled;
  return lookBack(maze, sightings, point, target) ?? pulled;
}

/** Adds a sighting, and forgets those that are too close together or too far back. */
function remember(maze, sightings, sighting) {
  const kept = [...sightings];
  const isLastCrowded = kept.length > 1 && distance(kept.at(-2).point, kept.at(-1).point) < SIGHTING_GAP * maze.spacing;
  if (isLastCrowded) kept.pop();
  kept.push(sighting);
  while (lengthOf(kept.slice(1).map(({ point }) => point)) > MEMORY * maze.spacing) kept.shift();
  return kept;
}

/** Begins to follow a finger that has pressed at a point. Gives a function from its next point to the trace. */
export function followDrag(maze, firstTrace, firstPoint) {
  let sightings = [{ point: firstPoint, trace: firstTrace }];
  return (point) => {
    const trace = traceTo(maze, sightings, point);
    sightings = remember(maze, sightings, { point, trace });
    return trace;
  };
}

/** Leads the trace to a press a little way ahead, as if the finger had come straight from the head, or gives null. */
function catchUpWithPress(maze, trace, point) {
  const headCentre = centreOf(maze, trace.at(-1));
  if (maze.has_rule) {
    const stepped = stepHead(maze, trace, point);
    return stepped === trace ? null : stepped;
  }
  const target = centreNear(maze, point);
  if (!target || distance(headCentre, point) > PRESS_REACH * maze.spacing) return null;
  return catchUp(maze, trace, [headCentre, point], target);
}

/** Gives the trace after a press at this point, or null if the press misses it. The finger covers `fingerRadius`. */
export function followPress(maze, trace, point, fingerRadius) {
  const caughtUp = catchUpWithPress(maze, trace, point);
  const distanceToHead = distanceTo(maze, trace.at(-1), point);
  // A finger that covers the head must not cut the trace where it also covers an earlier part.
  if (distanceToHead < Math.max(fingerRadius, ON_HEAD * maze.spacing)) return caughtUp ?? trace;
  const nearestTraced = nearestStop(maze, trace, point);
  if (isInCell(maze, nearestTraced, point)) return walk(maze, trace, [nearestTraced]);
  if (caughtUp) return caughtUp;
  return distanceToHead < NEAR_HEAD * maze.spacing ? trace : null;
}
