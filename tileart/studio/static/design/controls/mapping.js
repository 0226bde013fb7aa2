// A mapping whose keys are the user's own, such as a level for each group or a clue for each word.
// It has a row for each entry, and a blank one at the end in which to begin another.
import { h, iconButton } from "../../lib/dom.js";
import { oncePerDoubleClick } from "../../lib/double-click.js";
import { applyChange, isDrawnCells, isMapping, lookUp } from "../values.js";
import { bindKey, makeRow } from "./row.js";
import { formsOf, typesOf } from "./schema.js";
import { makeTextBox, textControl } from "./text.js";

/** What the keys and the values of each mapping are called, and the value that a new entry has. */
const MAPPING_KINDS = {
  levels: { key: "Group", value: "Level", first: "5" },
  groups: { key: "Group", first: {} },
  clues: { key: "Word", value: "Clue", first: "" },
  pictures: { key: "Picture", value: "Your word", first: "" },
  weights: { key: "Tile", value: "Weight", first: "1" },
  copies: { key: "Tile", value: "Copies", first: "1" },
  pieces: { key: "Piece", first: "1" },
};
const ANY_OTHER_KIND = { key: "Name", value: "Value", first: "" };

/** The long form of an entry's value, and back. Only a piece may be a lone value, which is its count or its shape. */
const ENTRY_NOTATION = {
  expand(value) {
    if (isMapping(value)) return value;
    return isDrawnCells(value) ? { shape: value } : { count: value };
  },
  shorten: (keys) => (String(Object.keys(keys)) === "count" ? keys.count : keys),
};

/** Makes a row for each key of an entry's value. */
function makeEntryForm(binding, { properties }, controlFor) {
  const rows = Object.entries(properties).map(([key, schema]) => {
    const keyBinding = bindKey(binding, key, schema, ENTRY_NOTATION);
    return { key, ...makeRow(keyBinding, controlFor(keyBinding)) };
  });
  const rowElements = rows.map((row) => row.element);

  function show(value) {
    for (const row of rows) row.show(lookUp(ENTRY_NOTATION.expand(value), row.key));
  }

  return { element: h("div", { class: "entry-form" }, rowElements), show };
}

/** Gives the mapping that some rows make. A row counts once it has a key that no row above it has. */
function mappingOf(entries, firstValue) {
  const values = new Map();
  for (const { key, value } of entries) {
    if (key && !values.has(key)) values.set(key, value ?? firstValue);
  }
  return values.size ? Object.fromEntries(values) : null;
}

function entriesControl(binding, controlFor) {
  const { id, path, schema, context } = binding;
  const kind = MAPPING_KINDS[path.at(-1)] ?? ANY_OTHER_KIND;
  const valueSchema = { type: "string", ...schema.additionalProperties };
  const [valueForm] = formsOf(valueSchema);
  const element = h("div", { class: "stack" });
  const rows = [];
  /** What the rows hold, as `{key, value}`. They may hold more than the config does, such as a value with no key yet. */
  let entries = [];

  function changeEntry(index, changes) {
    entries[index] = { ...entries[index], ...changes };
    binding.set(mappingOf(entries, kind.first));
  }

  function removeEntry(index) {
    entries.splice(index, 1);
    binding.set(mappingOf(entries, kind.first));
  }

  function makeEntryRow(index) {
    const name = `${kind.key} ${index + 1}`;
    const keyAttributes = { id: `${id}-${index}-key`, "aria-label": name, placeholder: kind.key };
    const keyBox = makeTextBox("input", keyAttributes, (text) => changeEntry(index, { key: text.trim() }));
    const set = (change) => changeEntry(index, { value: applyChange(change, entries[index]?.value ?? kind.first) });
    const valueBinding = { id: `${id}-${index}-value`, path: [...path, index], schema: valueSchema, set, context };
    const valueControl = valueForm
      ? makeEntryForm(valueBinding, valueForm, controlFor)
      : textControl(valueBinding, { "aria-label": `${kind.value} for ${name.toLowerCase()}`, placeholder: kind.value });
    const remove = oncePerDoubleClick(() => removeEntry(index));
    const removeButton = iconButton(`Remove ${name.toLowerCase()}`, "×", remove);
    const parts = valueForm ? [removeButton, valueControl.element] : [valueControl.element, removeButton];
    const row = h("div", { class: "entry" }, keyBox.element, parts);

    function show(entry) {
      keyBox.show(entry?.key ?? "");
      valueControl.show(entry ? (entry.value ?? kind.first) : null);
      row.classList.toggle("blank", !entry);
    }

    return { element: row, show };
  }

  function show(value) {
    const isAsTyped = JSON.stringify(value) === JSON.stringify(mappingOf(entries, kind.first));
    const keepsItsRows = isAsTyped && element.matches(":focus-within");
    if (!keepsItsRows) entries = Object.entries(value ?? {}).map(([key, inner]) => ({ key, value: inner }));
    while (rows.length > entries.length + 1) rows.pop().element.remove();
    while (rows.length < entries.length + 1) {
      rows.push(makeEntryRow(rows.length));
      element.append(rows.at(-1).element);
    }
    rows.forEach((row, index) => row.show(entries[index]));
  }

  return { element, show };
}

/** Makes the rows. If the setting may be plain text too, as `copies: 2` is, a box for that comes first. */
export function mappingControl(binding, controlFor) {
  const entries = entriesControl(binding, controlFor);
  const takesText = typesOf(binding.schema).length > 1;
  const textBox = takesText ? textControl(binding) : null;
  const element = h("div", { class: "stack", role: "group", "aria-labelledby": `${binding.id}-label` });
  if (textBox) element.append(...textBox.element, h("span", { class: "quiet" }, "Or one by one"));
  element.append(entries.element);

  function show(value) {
    textBox?.show(isMapping(value) ? null : value);
    entries.show(isMapping(value) ? value : null);
  }

  return { element, show, wide: true };
}
