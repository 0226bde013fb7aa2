// A class list: names typed or pasted from a spreadsheet, or a file of them.
import { h } from "../../lib/dom.js";
import { inside, isMapping } from "../values.js";
import { file } from "./files.js";
import { box } from "./simple.js";

const isFile = (value) => typeof value === "string" && /^.*\.[A-Za-z]{3,7}$/.test(value.trim());
const line = (name, level) => (level == null ? name : `${name}, ${level}`);

function asLines(value) {
  if (isMapping(value)) return Object.entries(value).map((pupil) => line(...pupil)).join("\n");
  if (!Array.isArray(value)) return value == null || isFile(value) ? "" : value.trimEnd();
  return value.map((pupil) => (isMapping(pupil) ? line(inside(pupil, "name"), inside(pupil, "level")) : pupil)).join("\n");
}

export function names(place) {
  /** The text goes in as it is, to be read as a file would be. A plain list stays a list, and keeps its comments. */
  const commit = (text) => place.set((old) => {
    const rows = text.split("\n").map((row) => row.trimEnd()).filter(Boolean);
    if (!rows.length) return isFile(old) ? old : null;
    return Array.isArray(old) && !/[\t;,|]/.test(text) ? rows : `${rows.join("\n")}\n`;
  });
  const area = box("textarea", { id: place.id, rows: 5, placeholder: "One name to a line\nAda\nBruno, 7" }, commit);
  const source = file({ ...place, id: `${place.id}-file`, schema: { files: "names", type: "string", placeholder: "Or drop a CSV file" } });
  source.element.querySelector("input").ariaLabel = "Class list file";
  function show(value) {
    area.show(asLines(value));
    source.show(isFile(value) ? value : null);
  }
  return { element: h("div", { class: "stack" }, area.element, source.element), show, wide: true };
}
