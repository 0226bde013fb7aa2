// A list of things that each have settings: layers, chapters, tiles, pins, cut-outs and tasks.
import { h } from "../../lib/dom.js";
import { layerHandles } from "../handles.js";
import { asText, inside, isMapping, withKeys } from "../values.js";
import { chooser } from "./files.js";
import { labelsIn } from "./labels.js";

const itemsIn = (value) => (Array.isArray(value) ? value : []);
const inWords = (key, value) => (Array.isArray(value) ? value.flat().join(key === "size" ? " × " : key === "cell" ? ", " : " ") : asText(value));
const told = (item, ...keys) => keys.filter((key) => inside(item, key) != null).map((key) => inWords(key, inside(item, key))).join(" · ");

function newTile(tiles, art) {
  const taken = tiles.map((tile) => inside(tile, "id"));
  const stem = art?.replace(/\.\w+$/, "") ?? "tile";
  let id = art ? stem : `${stem}${tiles.length + 1}`;
  for (let n = 2; taken.includes(id); n += 1) id = `${stem}-${n}`;
  const key = inside(tiles.at(-1), "corners") ? "corners" : "edges";
  const labels = labelsIn(inside(tiles.at(-1), key));
  return withKeys({ id, [key]: labels.length ? labels : ["0", "0", "0", "0"] }, { art });
}

/** For each kind of list: what one is called, its line in the list, and what Add makes of the list. */
const KINDS = {
  layers: {
    noun: "layer", about: (item) => told(item, "size"),
    // The first layer is the design as it stands.
    added: (old) => [...(old.length ? old : [{}]), { grid: { mask: "circle" }, at: [1, 2].map(() => `${15 + 10 * (old.length % 4)}%`), size: "50%" }],
  },
  chapters: { noun: "chapter", about: (item) => told(item, "title", "count", "difficulty"), added: (old) => [...old, { title: `Chapter ${old.length + 1}`, count: 10 }] },
  tiles: { noun: "tile", about: (item) => told(item, "id", "edges", "corners"), added: (old) => [...old, newTile(old)] },
  pins: { noun: "pin", about: (item) => told(item, "tile", "piece", "cell") },
  cutouts: { noun: "cut-out", about: (item) => told(item, "size"), added: (old) => [...old, { at: [100 + 120 * old.length, 100], size: [86, 86] }] },
  tasks: { noun: "task", about: (item) => (isMapping(item) ? told(item, "text") : asText(item)), added: (old) => [...old, { text: "How did you solve it?", lines: 2 }] },
};

/** `formAt(path)` makes an item's controls, which happens only once it is opened. */
export function list(place, formAt) {
  const { path, schema, set, context } = place;
  const { noun, about, added } = KINDS[path.at(-1)];
  const [body, items] = [h("div", { class: "items" }), []];
  let [values, opensLast] = [[], false];

  function item(n) {
    const name = `${noun} ${n + 1}`;
    const swap = (other) => () => (items[n].element.open && (items[other].element.open = true), set((old) => old.with(n, old[other]).with(other, old[n])));
    const tool = (label, sign, onclick) => h("button", { "aria-label": label, title: label, onclick }, sign);
    const [up, down] = [tool(`Move ${name} up`, "↑", swap(n - 1)), tool(`Move ${name} down`, "↓", swap(n + 1))];
    const remove = tool(`Remove ${name}`, "Remove", () => set((old) => (old.length > 1 ? old.toSpliced(n, 1) : null)));
    const line = h("span", { class: "quiet" });
    const element = h("details", { name: place.id, ontoggle: () => (show(), context.rearranged()) },
      h("summary", {}, h("b", {}, name[0].toUpperCase() + name.slice(1)), line), h("div", { class: "chips tools" }, up, down, remove));
    let form = null;
    function show() {
      line.textContent = about(values[n]);
      [up.disabled, down.disabled] = [n === 0, n === values.length - 1];
      if (!element.open || n >= values.length) return;
      if (!form) element.lastChild.before(...(form = formAt([...path, n])).element);
      form.show(values[n]);
    }
    const own = () => (noun === "layer" ? layerHandles(n, (changes) => set((old) => old.with(n, withKeys(old[n], changes)))) : []);
    return { element, show, handles: () => (element.open && form ? [...own(), ...form.handles()] : []) };
  }

  const add = added && h("button", { id: place.id, "aria-label": `Add a ${noun}`, onclick: () => ((opensLast = true), set((old) => added(itemsIn(old ?? schema.usual)))) }, `Add a ${noun}`);
  const tools = h("div", { class: "chips" }, add);
  const element = h("div", { class: "stack" }, body, tools);
  // What stands in for the list while the config has none can be written out, to be changed from there.
  const usual = () => schema.usual ?? (noun === "tile" && path.length === 2 ? context.tiles().map((tile) => tile.written).filter(Boolean) : []);
  const copy = h("button", { onclick: () => set(usual()) }, `Edit these ${noun}s`);
  if (noun === "tile") tools.append(...chooser(context, "picture", "From pictures…", element, (names) => set((old) => names.reduce((tiles, art) => [...tiles, newTile(tiles, art)], itemsIn(old)))));
  if (noun === "pin") tools.append(context.pinning.button(place));
  tools.append(copy);

  function show(value) {
    values = itemsIn(value);
    const grown = values.length > items.length;
    while (items.length > values.length) items.pop().element.remove();
    while (items.length < values.length) body.append(items[items.push(item(items.length)) - 1].element);
    if (grown && opensLast) [items.at(-1).element.open, opensLast] = [true, false];
    items.forEach((one) => one.show());
    copy.hidden = value != null || !usual().length;
    if (noun === "pin") context.pinning.show(place, values);
  }
  return { element, show, wide: true, handles: () => items.flatMap((one) => one.handles()) };
}
