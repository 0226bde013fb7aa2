// What can be dragged on the picture. Places are `[x, y]` in millimetres on the page.
//
// A handle is `{label, layer, at(figure), guide(figure, place), drop(figure, place)}`, and may have a `sign`.
import { svg } from "../lib/dom.js";
import { asNumber, inside, rounded } from "./values.js";

const USUAL_SIZES = { noise: 0.45, image: 1, cells: 1, text: 0.84, shape: 0.84 };
const LEAST = 0.02;

const shorter = (box) => Math.min(box.width, box.height);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const towards = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
const line = ([x1, y1], [x2, y2]) => svg("line", { x1, y1, x2, y2 });
const circle = ([cx, cy], r) => svg("circle", { cx, cy, r });

/** The handles of one field, whose `keys` are spelled out. `change` takes the keys to change. */
export function fieldHandles({ path }, source, keys, change) {
  const isCropped = inside(keys, "crop") != null && inside(keys, "kind") != null;
  if (!source || isCropped || path[1] === "chapters") return [];
  const layer = path[0] === "layers" ? path[1] : 0;
  const name = { by: "tile size" }[path.at(-1)] ?? path.at(-1);
  const shares = [0, 1].map((n) => asNumber(inside(keys, "centre")?.[n], 0.5));
  const centreIn = (box) => [box.left + shares[0] * box.width, box.top + shares[1] * box.height];

  const centre = {
    label: `Centre of the ${name} field`, layer, sign: "move", at: ({ box }) => centreIn(box),
    drop: ({ box }, [x, y]) => change({ centre: [rounded((x - box.left) / box.width, 2), rounded((y - box.top) / box.height, 2)] }),
  };

  /** It lies towards the furthest corner, where there is most room for it. */
  const reach = (key, usual, perShare) => ({
    label: `${key === "size" ? "Size" : "Radius"} of the ${name} field`, layer,
    at({ box }) {
      const corner = [box.left + (shares[0] > 0.5 ? 0 : box.width), box.top + (shares[1] > 0.5 ? 0 : box.height)];
      return towards(centreIn(box), bearing(centreIn(box), corner), asNumber(inside(keys, key), usual(box)) * shorter(box) * perShare);
    },
    guide: ({ box }, place) => circle(centreIn(box), distance(centreIn(box), place)),
    drop: ({ box }, place) => change({ [key]: Math.max(rounded(distance(centreIn(box), place) / shorter(box) / perShare, 2), LEAST) }),
  });
  const furthestSide = (box) => Math.max(...[box.width, box.height].map((side, n) => side * Math.max(shares[n], 1 - shares[n]))) / shorter(box);

  const angle = {
    label: `Direction of the ${name} field`, layer,
    at: ({ box }) => towards(centreIn(box), (asNumber(inside(keys, "angle"), 90) * Math.PI) / 180, 0.35 * shorter(box)),
    guide: ({ box }, place) => line(centreIn(box), place),
    drop: ({ box }, place) => change({ angle: Math.round((bearing(centreIn(box), place) * 180) / Math.PI) }),
  };

  const size = reach("size", () => USUAL_SIZES[source], 0.5);
  // A photograph with no size fills the grid and gives it its proportions, which the least drag would end.
  if (source === "image" && inside(keys, "size") == null) return [centre];
  return { radial: [centre, reach("radius", furthestSide, 1)], linear: [angle], spiral: [centre, angle], noise: [size] }[source] ?? [centre, size];
}

/** Moving a layer, and sizing it. */
export function layerHandles(layer, change) {
  const outline = ({ left: x, top: y, width, height }) => svg("rect", { x, y, width, height });
  const movedTo = (box, [x, y]) => ({ ...box, left: x, top: y });
  const sizedTo = (box, [x, y]) => ({ ...box, width: Math.max(x - box.left, 5), height: Math.max(y - box.top, 5) });
  function put({ page, bleed }, box) {
    const percent = (length, n) => `${rounded((100 * length) / (page[n] - 2 * bleed), 1)}%`;
    change({ at: [box.left - bleed, box.top - bleed].map(percent), size: [box.width, box.height].map(percent) });
  }
  const handle = (label, sign, at, changed) => ({
    label, layer, sign, at: ({ box }) => at(box),
    guide: ({ box }, place) => outline(changed(box, place)), drop: (figure, place) => put(figure, changed(figure.box, place)),
  });
  return [
    handle(`Place of layer ${layer + 1}`, "move corner", (box) => [box.left, box.top], movedTo),
    handle(`Size of layer ${layer + 1}`, "corner", (box) => [box.left + box.width, box.top + box.height], sizedTo),
  ];
}
