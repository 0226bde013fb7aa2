// A class list: names typed or pasted from a spreadsheet, or a file of them.
import { h } from "../../lib/dom.js";
import { inside, isMapping } from "../values.js";
import { file } from "./files.js";
import { box, typed } from "./simple.js";

/** What may be said of a file, with each key's label and what is assumed without it. */
const DETAILS = {
  sheet: ["Sheet", "The only one"],
  name: ["Column of names", "Its heading, or [First, Last]"],
  level: ["Column of levels or groups", "Its heading"],
};
const isFileName = (value) => typeof value === "string" && /^.*\.([a-z]{3,7}|[A-Z]{3,4}|Csv|Txt|Xlsx)$/.test(value.trim());
const isFile = (value) => isFileName(value) || (isMapping(value) && inside(value, "file") != null);
const line = (name, level) => (level == null ? name : `${name}, ${level}`);

/** A file in its long form, `{file, sheet, name, level}`. Typed names give an empty one. */
function fileKeys(value) {
  if (!isFile(value)) return {};
  return isMapping(value) ? value : { file: value };
}

/** The value with one key of its file changed. A file with no other keys is just its name. */
function withKey(old, key, given) {
  const keys = Object.fromEntries(Object.entries({ ...fileKeys(old), [key]: given }).filter(([, value]) => value != null));
  if (keys.file == null) return null;
  return Object.keys(keys).length > 1 ? keys : keys.file;
}

/** `[First, Last]` is two headings, and any other text is one. */
function asHeadings(text) {
  const listed = text?.match(/^\[(.*),(.*)]$/);
  return listed ? listed.slice(1).map((heading) => heading.trim()) : text;
}

function detail(place, key) {
  const [label, placeholder] = DETAILS[key];
  const id = `${place.id}-${key}`;
  const set = (text) => place.set((old) => withKey(old, key, key === "name" ? asHeadings(text) : text));
  const input = typed({ id, schema: { type: "string" }, set }, { placeholder });
  const element = h("div", { class: "stack" }, h("label", { for: id, class: "quiet" }, label), input.element);
  return { element, show: (keys) => input.show(inside(keys, key)) };
}

function asLines(value) {
  if (isFile(value)) return "";
  if (isMapping(value)) return Object.entries(value).map((pupil) => line(...pupil)).join("\n");
  if (!Array.isArray(value)) return value == null ? "" : value.trimEnd();
  return value.map((pupil) => (isMapping(pupil) ? line(inside(pupil, "name"), inside(pupil, "level")) : pupil)).join("\n");
}

export function names(place) {
  /** The text goes in as it is, since it may be a pasted table. A plain list stays a list, and keeps its comments. */
  const commit = (text) => place.set((old) => {
    const rows = text.split("\n").map((row) => row.trimEnd()).filter(Boolean);
    if (!rows.length) return isFile(old) ? old : null;
    return Array.isArray(old) && !/[\t;,|]/.test(text) ? rows : `${rows.join("\n")}\n`;
  });
  const area = box("textarea", { id: place.id, rows: 5, placeholder: "One name to a line\nAda\nBruno, 7" }, commit);
  const source = file({
    ...place, id: `${place.id}-file`, set: (name) => place.set((old) => withKey(old, "file", name)),
    schema: { files: "names", type: "string", placeholder: "Or drop a spreadsheet" },
  });
  const details = Object.keys(DETAILS).map((key) => detail(place, key));
  const ofFile = h("div", { class: "stack" }, details.map(({ element }) => element));
  source.element.querySelector("input").ariaLabel = "Class list file";
  function show(value) {
    area.show(asLines(value));
    const keys = fileKeys(value);
    source.show(inside(keys, "file"));
    for (const { show } of details) show(keys);
    ofFile.hidden = !isFile(value);
  }
  return { element: h("div", { class: "stack" }, area.element, source.element, ofFile), show, wide: true };
}
