// A trace is the list of stops from the start to its head. It only ever grows along a passage, and never meets itself.

// These are in cells.
const STRIDE = 0.3;
const REACH = 2;
const LONGEST_CATCH_UP = 9;
// With any more, a finger that slipped over a wall would be led round the wall's end.
const MOST_SLACK = 1.35;
// How much longer than the straight line a route may be, and still be what a fast finger meant.
const WINDING = 1.6;

export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const nextTo = (maze, stop) => maze.stops[stop].ways.map(({ to }) => to).filter((to) => to !== null);
export const hasArrived = (maze, trace) => trace.at(-1) === maze.finish.stop;
export const centreOf = (maze, stop) => maze.stops[stop].centre;

/** Stepping on to the trace itself backs up to there. Nothing leads on from the finish. */
export function walked(maze, trace, stops) {
  const own = [...trace];
  for (const stop of stops) {
    const earlier = own.lastIndexOf(stop);
    if (earlier >= 0) own.length = earlier + 1;
    else if (!hasArrived(maze, own)) own.push(stop);
  }
  return own;
}

/** A move is how many stops to keep, and then the new ones. */
export function moveBetween(from, to) {
  const differs = to.findIndex((stop, n) => stop !== from[n]);
  return differs < 0 ? [to.length] : [differs, ...to.slice(differs)];
}

export const after = (trace, [kept, ...added]) => [...trace.slice(0, kept), ...added];

export const isTrace = (maze, trace) =>
  trace[0] === maze.start.stop && new Set(trace).size === trace.length &&
  trace.every((stop, n) => n === 0 || nextTo(maze, trace[n - 1]).includes(stop));

/** The fewest stops that lead from the head to one that `isWanted`, or null if none is within `longest`. */
function route(maze, trace, isWanted, longest = Infinity) {
  const [from, behind] = [trace.at(-1), trace.at(-2)];
  const reached = new Map([[from, { length: 0 }]]);
  for (const [stop, { length }] of reached) {
    if (isWanted(stop)) {
      const stops = [];
      for (let own = stop; own !== from; own = reached.get(own).before) stops.push(own);
      return stops.reverse();
    }
    // Where going on and going back are equally short, going on wins.
    for (const next of nextTo(maze, stop).sort((a, b) => (a === behind) - (b === behind))) {
      const further = length + distance(centreOf(maze, stop), centreOf(maze, next));
      if (!reached.has(next) && further <= longest) reached.set(next, { length: further, before: stop });
    }
  }
  return null;
}

export function nearest(maze, stops, point) {
  const away = (stop) => distance(centreOf(maze, stop), point);
  return stops.reduce((best, stop) => (away(stop) < away(best) ? stop : best));
}

/** The trace led to the cell at this point, if a short and fairly straight passage goes there. Otherwise null. */
export function caughtUp(maze, trace, point, moved = Infinity) {
  const head = centreOf(maze, trace.at(-1));
  const cell = centreOf(maze, nearest(maze, [...maze.stops.keys()], point));
  if (distance(cell, point) > REACH * maze.step) return null;
  // A finger that has crept through walls has not moved far since it was last seen, and gets no such help.
  const straight = Math.min(distance(head, cell), moved + 1.5 * maze.step);
  const slack = Math.min(WINDING * moved, MOST_SLACK * maze.step);
  const longest = Math.min(WINDING * straight + slack, LONGEST_CATCH_UP * maze.step);
  // A bridge and the path under it share a centre, and either will do.
  const stops = route(maze, trace, (stop) => distance(centreOf(maze, stop), cell) === 0, longest);
  return stops && walked(maze, trace, stops);
}

/** The head slides towards a point near it for as long as a passage brings it closer. A wall stops it. */
function pulled(maze, trace, point) {
  const head = trace.at(-1);
  if (distance(centreOf(maze, head), point) > REACH * maze.step) return trace;
  const next = nearest(maze, [head, ...nextTo(maze, head)], point);
  const further = walked(maze, trace, [next]);
  return further.at(-1) === head ? trace : pulled(maze, further, point);
}

/** The trace after a finger has moved between two points, which lie far apart if it was fast. */
export function followed(maze, trace, from, to) {
  const caught = caughtUp(maze, trace, to, distance(from, to));
  if (caught) return caught;
  const strides = Math.ceil(distance(from, to) / (STRIDE * maze.step));
  for (let n = 1; n <= strides && !hasArrived(maze, trace); n++) {
    trace = pulled(maze, trace, from.map((start, axis) => start + ((to[axis] - start) * n) / strides));
  }
  return trace;
}

/** The trace carried on until there is a choice, a dead end or the finish. */
export function ranOn(maze, trace) {
  const own = [...trace];
  while (!hasArrived(maze, own)) {
    const onward = nextTo(maze, own.at(-1)).filter((stop) => stop !== own.at(-2));
    if (onward.length !== 1 || own.includes(onward[0])) break;
    own.push(onward[0]);
  }
  return own;
}

/** The trace backed out of any wrong turn, and taken the right way as far as the next choice. */
export function hinted(maze, trace) {
  const stops = route(maze, trace, (stop) => stop === maze.finish.stop);
  const traced = new Set(trace);
  const firstNew = stops.findLastIndex((stop) => traced.has(stop)) + 1;
  return ranOn(maze, walked(maze, trace, stops.slice(0, firstNew + 1)));
}

/** The usual distance from a cell to the next, which differs from lattice to lattice. */
export function usualStep(maze) {
  const steps = maze.stops.flatMap(({ centre }, stop) => nextTo(maze, stop).map((next) => distance(centre, centreOf(maze, next))));
  return steps.sort((a, b) => a - b)[Math.floor(steps.length / 2)] ?? maze.cell;
}
