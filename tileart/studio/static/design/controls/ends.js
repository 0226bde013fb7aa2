// The pictures at a maze's ends: one of our pairs, or the user's own files.
import { h } from "../../lib/dom.js";
import { inside, isMapping, squash, truth } from "../values.js";
import { file } from "./files.js";
import { menu } from "./simple.js";

const ENDS = ["start", "finish"];

export function ends(place) {
  const { pairs } = place.schema;
  const [usual] = Object.entries(pairs);
  const name = (word) => ({ mixed: "A pair for each maze", own: "My own…" })[word] ?? `${word} and ${pairs[word]}`;
  const both = (value) => (Array.isArray(value) ? value : isMapping(value) ? ENDS.map((end) => inside(value, end)) : null);
  const ownFrom = (old) => both(old) ?? Object.entries(pairs).find(([start]) => start === squash(old)) ?? usual;
  const pair = menu({ ...place, schema: { blank: "None" }, set: (word) => place.set(word === "own" ? ownFrom : word) }, ["mixed", ...Object.keys(pairs), "own"], name);
  const files = ENDS.map((end, n) => {
    const schema = { type: "string", files: "picture", examples: Object.entries(pairs).flat() };
    const part = file({ ...place, id: `${place.id}-${end}`, schema, set: (value) => place.set((old) => ownFrom(old).with(n, value ?? usual[n])) });
    part.element.querySelector("input").ariaLabel = `Picture at the ${end}`;
    return part;
  });
  function show(value) {
    pair.show(both(value) ? "own" : truth(value) === "true" ? "mixed" : value);
    files.forEach((part, n) => (part.show(both(value)?.[n]), (part.element.hidden = !both(value))));
    pair.element.closest(".field")?.classList.toggle("wide", Boolean(both(value)));
  }
  return { element: h("div", { class: "stack" }, pair.element, files.map((part) => part.element)), show };
}
