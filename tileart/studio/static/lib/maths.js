// Arithmetic that all the views share. A point is `[x, y]`, with y running down the screen.

/** Limits a number to a range. */
export function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

/** Measures the straight line between two points. */
export function distance([fromX, fromY], [toX, toY]) {
  return Math.hypot(toX - fromX, toY - fromY);
}

/** Finds the point that is `step` of `steps` equal steps along a straight line. */
export function pointAlong([fromX, fromY], [toX, toY], step, steps) {
  return [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps];
}

/** Measures how far a point is from the nearest point of a straight line between two others. */
export function distanceToSegment([x, y], from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const lengthSquared = across ** 2 + down ** 2;
  if (lengthSquared === 0) return distance([x, y], from);
  const share = ((x - from[0]) * across + (y - from[1]) * down) / lengthSquared;
  return distance([x, y], pointAlong(from, to, clamp(share, 0, 1), 1));
}

/** Converts an angle from degrees to radians. */
export function radians(degrees) {
  return (degrees * Math.PI) / 180;
}

/** Tells whether a point is in a polygon. It is if a ray to its right crosses an odd number of sides. */
export function polygonContains(corners, [x, y]) {
  const crossedSides = corners.filter(([fromX, fromY], index) => {
    const [toX, toY] = corners.at(index - 1);
    const isFromBelow = fromY > y;
    const isToBelow = toY > y;
    if (isFromBelow === isToBelow) return false;
    const crossingX = fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX);
    return x < crossingX;
  });
  return crossedSides.length % 2 === 1;
}
