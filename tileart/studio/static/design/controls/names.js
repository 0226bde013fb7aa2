// A class list: names typed or pasted from a spreadsheet, or a file of them.
// The value is text, a list, a mapping from names to levels, a file's name, or `{file, sheet, name, level}`.
import { h } from "../../lib/dom.js";
import { isGiven, isMapping, lookUp } from "../values.js";
import { fileControl } from "./files.js";
import { makeTextBox, textControl } from "./simple.js";

/** What may be said of a file besides its name. */
const FILE_DETAILS = {
  sheet: { label: "Sheet", placeholder: "The only one" },
  name: { label: "Column of names", placeholder: "Its heading, or [First, Last]" },
  level: { label: "Column of levels or groups", placeholder: "Its heading" },
};
/** One line with a file's ending. A name such as "J.Smith" is not one. */
const FILE_NAME = /^.*\.([a-z]{3,7}|[A-Z]{3,4}|Csv|Txt|Xlsx)$/;
const COLUMN_SEPARATOR = /[\t;,|]/;

function isFile(value) {
  return typeof value === "string" ? FILE_NAME.test(value.trim()) : isGiven(value, "file");
}

/** Gives a file in its long form, `{file, sheet, name, level}`. Typed names give an empty one. */
function fileKeys(value) {
  if (!isFile(value)) return {};
  return isMapping(value) ? value : { file: value };
}

/** Gives the value with one key of its file changed. A file with no other keys is just its name. */
function withFileKey(old, key, newValue) {
  const entries = Object.entries({ ...fileKeys(old), [key]: newValue });
  const keys = Object.fromEntries(entries.filter(([, value]) => value != null));
  if (keys.file == null) return null;
  return Object.keys(keys).length > 1 ? keys : keys.file;
}

/** Reads `[First, Last]` as two headings, and any other text as one. */
function parseHeadings(text) {
  const match = text?.match(/^\[(.*),(.*)]$/);
  return match ? match.slice(1).map((heading) => heading.trim()) : text;
}

function makeFileDetail(binding, key) {
  const { label, placeholder } = FILE_DETAILS[key];
  const id = `${binding.id}-${key}`;
  const set = (text) => binding.set((old) => withFileKey(old, key, key === "name" ? parseHeadings(text) : text));
  const input = textControl({ id, schema: { type: "string" }, set }, { placeholder });
  const element = h("div", { class: "stack" }, h("label", { for: id, class: "quiet" }, label), input.element);
  return { element, show: (keys) => input.show(lookUp(keys, key)) };
}

const pupilLine = (name, level) => (level == null ? name : `${name}, ${level}`);

/** Writes the names for the text area, one pupil to a line. */
function asLines(value) {
  if (value == null || isFile(value)) return "";
  if (isMapping(value))
    return Object.entries(value)
      .map(([name, level]) => pupilLine(name, level))
      .join("\n");
  if (!Array.isArray(value)) return value.trimEnd();
  const lineOf = (pupil) => (isMapping(pupil) ? pupilLine(lookUp(pupil, "name"), lookUp(pupil, "level")) : pupil);
  return value.map(lineOf).join("\n");
}

/** Gives the value for the text area's text, which goes in as it is, since it may be a pasted table. */
function fromLines(text, old) {
  const lines = text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
  if (lines.length === 0) return isFile(old) ? old : null;
  // A plain list stays a list, and so keeps its comments.
  const staysList = Array.isArray(old) && !COLUMN_SEPARATOR.test(text);
  return staysList ? lines : `${lines.join("\n")}\n`;
}

/** Makes a text area for the names, a control for a file of them, and boxes for that file's details. */
export function namesControl(binding) {
  const setText = (text) => binding.set((old) => fromLines(text, old));
  const textArea = makeTextBox(
    "textarea",
    { id: binding.id, rows: 5, placeholder: "One name to a line\nAda\nBruno, 7" },
    setText,
  );
  const file = fileControl({
    ...binding,
    id: `${binding.id}-file`,
    set: (name) => binding.set((old) => withFileKey(old, "file", name)),
    schema: { files: "names", type: "string", placeholder: "Or drop a spreadsheet" },
  });
  file.element.querySelector("input").ariaLabel = "Class list file";
  const details = Object.keys(FILE_DETAILS).map((key) => makeFileDetail(binding, key));
  const detailsBox = h(
    "div",
    { class: "stack" },
    details.map((detail) => detail.element),
  );

  function show(value) {
    textArea.show(asLines(value));
    const keys = fileKeys(value);
    file.show(lookUp(keys, "file"));
    for (const detail of details) detail.show(keys);
    detailsBox.hidden = !isFile(value);
  }

  return { element: h("div", { class: "stack" }, textArea.element, file.element, detailsBox), show, wide: true };
}
