// A setting that is a table, such as a class list or a quiz: typed, pasted from a spreadsheet, or in a file.
// A file is its name alone or, with details such as its sheet, `{file, sheet}`.
import { h } from "../../lib/dom.js";
import { applyChange, isGiven, isMapping, lookUp, withKeys } from "../values.js";
import { fileControl } from "./files.js";
import { makeTextBox, textControl } from "./text.js";

/** One line with a file's ending. A name such as "J.Smith" is not one. */
const FILE_NAME = /^.*\.([a-z]{3,7}|[A-Z]{3,4}|Csv|Txt|Xlsx)$/;

function isFile(value) {
  return typeof value === "string" ? FILE_NAME.test(value.trim()) : isGiven(value, "file");
}

/** Gives a file in its long form. A typed table gives an empty one. */
function fileKeys(value) {
  if (!isFile(value)) return {};
  return isMapping(value) ? value : { file: value };
}

/** Gives the value with one key of its file changed. A name that is half typed would be taken for a row, if alone. */
function withFileKey(old, key, change) {
  const oldKeys = fileKeys(old);
  const keys = withKeys(oldKeys, { [key]: applyChange(change, lookUp(oldKeys, key)) });
  const file = lookUp(keys, "file");
  if (file === null) return null;
  return Object.keys(keys).length === 1 && isFile(file) ? file : keys;
}

/** Gives one value or a list of them, with the item at this place changed. */
function withItem(old, place, item) {
  const items = [old ?? []].flat();
  items[place] = item;
  const givenItems = items.filter((other) => other != null);
  return givenItems.length > 1 ? givenItems : (givenItems[0] ?? null);
}

/** Makes the box for a detail of a file. With a `place`, it holds that item of a key which may have several. */
function makeFileDetail(binding, { key, place = 0, label, placeholder }) {
  const id = place === 0 ? `${binding.id}-${key}` : `${binding.id}-${key}-${place}`;
  const set = (text) => binding.set((old) => withFileKey(old, key, (items) => withItem(items, place, text)));
  const input = textControl({ ...binding, id, schema: { type: "string" }, set }, { placeholder });
  const element = h("div", { class: "stack" }, h("label", { for: id, class: "quiet" }, label), input.element);
  return { element, show: (keys) => input.show([lookUp(keys, key)].flat()[place]) };
}

/**
 * Makes a text area for the rows, a control for a file of them, and boxes for that file's `details`.
 * `asLines(value)` words a list or a mapping. `fromLines(lines, old)` gives one back, or null to leave them as text.
 */
export function tableControl(binding, { placeholder, fileLabel, details, asLines, fromLines }) {
  const textArea = makeTextBox("textarea", { id: binding.id, rows: 4, placeholder }, setText);
  const file = fileControl(
    {
      ...binding,
      id: `${binding.id}-file`,
      set: (name) => binding.set((old) => withFileKey(old, "file", name)),
      schema: { files: "names", type: "string", placeholder: "Or drop a spreadsheet" },
    },
    { "aria-label": fileLabel },
  );
  const detailBoxes = details.map((detail) => makeFileDetail(binding, detail));
  const detailElements = detailBoxes.map((detail) => detail.element);
  const detailsBox = h("div", { class: "stack" }, detailElements);

  function setText(text) {
    const allLines = text.split("\n").map((line) => line.trimEnd());
    const lines = allLines.filter(Boolean);
    binding.set((old) => {
      if (lines.length === 0) return isFile(old) ? old : null;
      return fromLines(lines, isFile(old) ? null : old) ?? `${lines.join("\n")}\n`;
    });
  }

  function textFor(value) {
    if (value == null || isFile(value)) return "";
    return typeof value === "string" ? value.trimEnd() : asLines(value).join("\n");
  }

  function show(value) {
    textArea.show(textFor(value));
    const keys = fileKeys(value);
    file.show(lookUp(keys, "file"));
    for (const detail of detailBoxes) detail.show(keys);
    detailsBox.hidden = !isFile(value);
  }

  return { element: h("div", { class: "stack" }, textArea.element, file.element, detailsBox), show, wide: true };
}
