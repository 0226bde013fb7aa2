// A list of things that each have settings: layers, chapters, pages, tiles, pins, cut-outs and tasks.
// Each item is a folded line, which opens on to its own form and the buttons that move or remove it.
import { h, iconButton } from "../../lib/dom.js";
import { oncePerDoubleClick } from "../../lib/double-click.js";
import { capitalise } from "../../lib/words.js";
import { layerHandles } from "../handles.js";
import { asText, isGiven, isMapping, lookUp, withKeys } from "../values.js";
import { makeFileChooser } from "./files.js";
import { parseLabels } from "./labels.js";

/** What goes between the parts of a value that is a list, if not a space. */
const SEPARATORS = { size: " × ", cell: ", " };

const asItems = (value) => (Array.isArray(value) ? value : []);

/** Writes those of these keys that an item has on one line. */
function summarise(item, ...keys) {
  function inWords(key) {
    const value = lookUp(item, key);
    return Array.isArray(value) ? value.flat().join(SEPARATORS[key] ?? " ") : asText(value);
  }
  return keys
    .filter((key) => isGiven(item, key))
    .map(inWords)
    .join(" · ");
}

/** Adds a tile with the last one's labels. It is named after its picture `art`, if it has one. */
function addTile(tiles, art) {
  const takenIds = tiles.map((tile) => lookUp(tile, "id"));
  const stem = art?.replace(/\.\w+$/, "") ?? "tile";
  let id = art ? stem : `${stem}${tiles.length + 1}`;
  for (let number = 2; takenIds.includes(id); number += 1) id = `${stem}-${number}`;

  const lastTile = tiles.at(-1);
  const key = lookUp(lastTile, "corners") ? "corners" : "edges";
  const labels = parseLabels(lookUp(lastTile, key));
  const tile = { id, [key]: labels.length ? labels : ["0", "0", "0", "0"] };
  return [...tiles, withKeys(tile, { art })];
}

function addLayer(layers) {
  // Each new layer lies a little further along, so that it does not hide the last.
  const offset = `${15 + 10 * (layers.length % 4)}%`;
  // The first layer is the design as it stands.
  const below = layers.length ? layers : [{}];
  return [...below, { grid: { mask: "circle" }, at: [offset, offset], size: "50%" }];
}

/** For each kind of list: an item's name, its line in the list, and the list with one more, if Add is offered. */
const LIST_KINDS = {
  layers: {
    noun: "layer",
    describe: (item) => summarise(item, "size"),
    add: addLayer,
  },
  chapters: {
    noun: "chapter",
    describe: (item) => summarise(item, "title", "count", "difficulty"),
    add: (old) => [...old, { title: `Chapter ${old.length + 1}`, count: 10 }],
  },
  pages: {
    noun: "page",
    describe: (item) => (isMapping(item) ? summarise(item, "kind", "title") : asText(item)),
    add: (old) => [...old, { kind: "dedication", text: "For you" }],
  },
  tiles: {
    noun: "tile",
    describe: (item) => summarise(item, "id", "edges", "corners"),
    add: addTile,
  },
  pins: {
    noun: "pin",
    describe: (item) => summarise(item, "tile", "piece", "cell"),
  },
  cutouts: {
    noun: "cut-out",
    describe: (item) => summarise(item, "size", "diameter"),
    add: (old) => [...old, { at: [100 + 120 * old.length, 100], size: [86, 86] }],
  },
  tasks: {
    noun: "task",
    describe: (item) => (isMapping(item) ? summarise(item, "text") : asText(item)),
    add: (old) => [...old, { text: "How did you solve it?", lines: 2 }],
  },
};

/** Makes the control for a list. `makeForm(path)` makes an item's controls, which happens only once it is opened. */
export function listControl(binding, makeForm) {
  const { path, schema, set, context } = binding;
  const kind = path.at(-1);
  const { noun, describe, add } = LIST_KINDS[kind];
  const body = h("div", { class: "items" });
  const tools = h("div", { class: "chips" });
  const element = h("div", { class: "stack" }, body, tools);
  const copyButton = h("button", { onclick: copyUsualItems }, `Edit these ${noun}s`);
  const items = [];
  let values = [];
  let opensNextItem = false;

  function makeItem(index) {
    const name = `${noun} ${index + 1}`;
    const upButton = iconButton(
      `Move ${name} up`,
      "↑",
      oncePerDoubleClick(() => swapWith(index - 1)),
    );
    const downButton = iconButton(
      `Move ${name} down`,
      "↓",
      oncePerDoubleClick(() => swapWith(index + 1)),
    );
    const removeButton = iconButton(`Remove ${name}`, "Remove", oncePerDoubleClick(remove));
    const buttons = h("div", { class: "chips tools" }, upButton, downButton, removeButton);
    const description = h("span", { class: "quiet" });
    const summary = h("summary", {}, h("b", {}, capitalise(name)), description);
    // Folds that share a name close each other.
    const fold = h("details", { name: binding.id, ontoggle: followToggle }, summary, buttons);
    let form = null;

    function swapWith(otherIndex) {
      if (fold.open) items[otherIndex].element.open = true;
      set((old) => old.with(index, old[otherIndex]).with(otherIndex, old[index]));
    }

    function remove() {
      // The next item takes this one's fold, and should not appear open as if it had been chosen.
      fold.open = false;
      summary.focus();
      // Left out, the list would have its usual items back.
      const noItems = context.usualValue(path)?.length && !schema.minItems ? [] : null;
      set((old) => (old.length > 1 ? old.toSpliced(index, 1) : noItems));
    }

    function changeKeys(changes) {
      set((old) => old.with(index, withKeys(old[index], changes)));
    }

    function followToggle() {
      showItem();
      context.showHandles();
    }

    function showItem() {
      description.textContent = describe(values[index]);
      upButton.disabled = index === 0;
      downButton.disabled = index === values.length - 1;
      if (!fold.open || index >= values.length) return;
      if (!form) {
        form = makeForm([...path, index]);
        buttons.before(...form.element);
      }
      form.show(values[index]);
    }

    function handles() {
      if (!fold.open || !form) return [];
      return kind === "layers" ? [...layerHandles(index, changeKeys), ...form.handles()] : form.handles();
    }

    return { element: fold, show: showItem, handles };
  }

  async function addItem() {
    // The new item joins the usual ones, which only the survey knows.
    if (values.length === 0) await context.whenSurveyed();
    opensNextItem = true;
    set((old) => add(asItems(old ?? context.usualValue(path))));
  }

  async function copyUsualItems() {
    await context.whenSurveyed();
    set((old) => old ?? usualItems());
  }

  function addTilesFromPictures(names) {
    set((old) => names.reduce((tiles, name) => addTile(tiles, name), asItems(old)));
  }

  /** Lists what stands in for the list while the config has none. It can be written out, and changed from there. */
  function usualItems() {
    if (context.usualValue(path)) return context.usualValue(path);
    const isConfigsOwnTiles = kind === "tiles" && path.length === 2;
    if (!isConfigsOwnTiles) return [];
    return context
      .tiles()
      .map((tile) => tile.written)
      .filter(Boolean);
  }

  function show(value) {
    values = asItems(value);
    const hasGrown = values.length > items.length;
    while (items.length > values.length) items.pop().element.remove();
    while (items.length < values.length) {
      const item = makeItem(items.length);
      items.push(item);
      body.append(item.element);
    }
    if (hasGrown && opensNextItem) {
      items.at(-1).element.open = true;
      opensNextItem = false;
    }
    for (const item of items) item.show();
    copyButton.hidden = value != null || usualItems().length === 0;
    if (kind === "pins") context.pinning.showPins(binding, values);
  }

  const addLabel = `Add a ${noun}`;
  const addButton = h(
    "button",
    { id: binding.id, "aria-label": addLabel, onclick: oncePerDoubleClick(addItem) },
    addLabel,
  );
  if (add) tools.append(addButton);
  if (kind === "tiles")
    tools.append(...makeFileChooser(context.folder, "picture", "From pictures…", element, addTilesFromPictures));
  if (kind === "pins") tools.append(context.pinning.makeStartButton(binding));
  tools.append(copyButton);
  return { element, show, wide: true, handles: () => items.flatMap((item) => item.handles()) };
}
