// What can be dragged on the picture: a field's centre, size and direction, and a layer's place and size.
//
// A point is `[x, y]` in millimetres on the page. A figure is where a layer lies: `{box, page, bleed}`. A handle has:
//
//   label, layer           its name, and the layer whose figure it lies on
//   classes                how design.css draws it (optional)
//   at(figure)             the point where it rests
//   guide(figure, point)   an SVG outline of what it stands for, with the handle at this point (optional)
//   drop(figure, point)    changes the config to suit this point
import { svg } from "../lib/dom.js";
import { distance, radians } from "../lib/maths.js";
import { asNumber, isGiven, layerOf, lookUp, roundTo } from "./values.js";

// These are what the server takes when a field does not say. Sizes are shares of the figure's shorter side.
const USUAL_SIZES = { noise: 0.45, image: 1, cells: 1, text: 0.84, shape: 0.84 };
const USUAL_CENTRE = 0.5;
const USUAL_ANGLE = 90;

const LEAST_SIZE = 0.02;
const DIRECTION_LENGTH = 0.35;
const LEAST_LAYER_MM = 5;

const shorterSide = (box) => Math.min(box.width, box.height);
const bearing = ([fromX, fromY], [toX, toY]) => Math.atan2(toY - fromY, toX - fromX);
const pointTowards = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];

/** Reads a field's centre, as shares of the way across and down its figure. */
function centreShares(field) {
  const centre = lookUp(field.keys, "centre");
  return [asNumber(centre?.[0], USUAL_CENTRE), asNumber(centre?.[1], USUAL_CENTRE)];
}

function centreIn(field, box) {
  const [across, down] = centreShares(field);
  return [box.left + across * box.width, box.top + down * box.height];
}

function furthestCorner(field, box) {
  const [across, down] = centreShares(field);
  return [across > 0.5 ? box.left : box.left + box.width, down > 0.5 ? box.top : box.top + box.height];
}

/** Gives the radius of a radial field that states none, which reaches the furthest side. */
function usualRadius(field, box) {
  const [across, down] = centreShares(field);
  const reachAcross = box.width * Math.max(across, 1 - across);
  const reachDown = box.height * Math.max(down, 1 - down);
  return Math.max(reachAcross, reachDown) / shorterSide(box);
}

function centreHandle(field) {
  return {
    label: `Centre of the ${field.name} field`,
    layer: field.layer,
    classes: "move",
    at: ({ box }) => centreIn(field, box),
    drop({ box }, [x, y]) {
      const across = roundTo((x - box.left) / box.width, 2);
      const down = roundTo((y - box.top) / box.height, 2);
      field.change({ centre: [across, down] });
    },
  };
}

/** Makes the handle of a field's "size", which is a diameter, or of its "radius". */
function reachHandle(field, key, usualValue) {
  const radiusPerValue = key === "size" ? 0.5 : 1;
  return {
    label: `${key === "size" ? "Size" : "Radius"} of the ${field.name} field`,
    layer: field.layer,
    at({ box }) {
      const centre = centreIn(field, box);
      const value = asNumber(lookUp(field.keys, key), usualValue(box));
      // There is most room for it towards the furthest corner.
      const angle = bearing(centre, furthestCorner(field, box));
      return pointTowards(centre, angle, value * shorterSide(box) * radiusPerValue);
    },
    guide({ box }, point) {
      const [cx, cy] = centreIn(field, box);
      return svg("circle", { cx, cy, r: distance([cx, cy], point) });
    },
    drop({ box }, point) {
      const value = distance(centreIn(field, box), point) / shorterSide(box) / radiusPerValue;
      field.change({ [key]: Math.max(roundTo(value, 2), LEAST_SIZE) });
    },
  };
}

function directionHandle(field) {
  return {
    label: `Direction of the ${field.name} field`,
    layer: field.layer,
    at({ box }) {
      const degrees = asNumber(lookUp(field.keys, "angle"), USUAL_ANGLE);
      return pointTowards(centreIn(field, box), radians(degrees), DIRECTION_LENGTH * shorterSide(box));
    },
    guide({ box }, [x2, y2]) {
      const [x1, y1] = centreIn(field, box);
      return svg("line", { x1, y1, x2, y2 });
    },
    drop({ box }, point) {
      const degrees = (bearing(centreIn(field, box), point) * 180) / Math.PI;
      field.change({ angle: Math.round(degrees) });
    },
  };
}

/** Lists the handles of the field at `path`. `keys` is its long form, and `change` takes the keys to change. */
export function fieldHandles(path, source, keys, change) {
  const isCropped = isGiven(keys, "crop") && isGiven(keys, "kind");
  if (!source || isCropped || path[1] === "chapters") return [];
  const name = path.at(-1) === "by" ? "tile size" : path.at(-1);
  const field = { name, layer: layerOf(path), keys, change };
  const centre = centreHandle(field);
  const size = reachHandle(field, "size", () => USUAL_SIZES[source]);

  switch (source) {
    case "radial":
      return [centre, reachHandle(field, "radius", (box) => usualRadius(field, box))];
    case "linear":
      return [directionHandle(field)];
    case "spiral":
      return [centre, directionHandle(field)];
    case "noise":
      return [size];
    case "image":
      // A photograph with no size fills the grid and gives it its proportions, which the least drag would end.
      return isGiven(keys, "size") ? [centre, size] : [centre];
    default:
      return [centre, size];
  }
}

function moveBox(box, [x, y]) {
  return { ...box, left: x, top: y };
}

function resizeBox(box, [x, y]) {
  return { ...box, width: Math.max(x - box.left, LEAST_LAYER_MM), height: Math.max(y - box.top, LEAST_LAYER_MM) };
}

/** Gives the settings that put a layer in this box, as percentages of the trimmed page. */
function placementOf(box, { page, bleed }) {
  const percent = (length, axis) => `${roundTo((100 * length) / (page[axis] - 2 * bleed), 1)}%`;
  return { at: [box.left - bleed, box.top - bleed].map(percent), size: [box.width, box.height].map(percent) };
}

/** Lists a layer's two handles: its top left corner moves it, and its bottom right corner sizes it. */
export function layerHandles(layer, change) {
  function cornerHandle(label, classes, cornerOf, dragBox) {
    return {
      label,
      layer,
      classes,
      at: ({ box }) => cornerOf(box),
      guide({ box }, point) {
        const { left, top, width, height } = dragBox(box, point);
        return svg("rect", { x: left, y: top, width, height });
      },
      drop: (figure, point) => change(placementOf(dragBox(figure.box, point), figure)),
    };
  }
  const topLeft = (box) => [box.left, box.top];
  const bottomRight = (box) => [box.left + box.width, box.top + box.height];
  return [
    cornerHandle(`Place of layer ${layer + 1}`, "move corner", topLeft, moveBox),
    cornerHandle(`Size of layer ${layer + 1}`, "corner", bottomRight, resizeBox),
  ];
}
