// Reading the config's JSON schema.
//
// A setting may take several shapes, listed under `anyOf`. Those that are mappings are called forms here. A section
// such as `style` has one form for each of its entries, whose `title` is the entry's name. The section's first key
// picks the entry, and a lone value stands for that key: `style: pipes` is `style: {name: pipes}`.
//
// A setting's type usually chooses its control. These keywords of our own say more:
//
//   control       the name of a special control, from those in panel.js
//   files         the kind of file that it may name
//   replaces      the keys beside it that go when it is given
//   placeholder   what its empty box says, and `blank` the same for its menu
//   between       what to show between a list's items, if not a comma
//   parts         the names of a pair's boxes, with their `unit`, and `lone` if the first may stand for all
import { isMapping, isSameName, lookUp, normaliseBoolean } from "../values.js";

/** The sections that a layer or a chapter takes from the config, unless it has its own. */
export const INHERITED_SECTIONS = ["tileset", "grid", "generator", "style"];

const variantsOf = (schema) => schema.anyOf?.flatMap(variantsOf) ?? [schema];

/** Lists the shapes of a setting that are mappings. */
export function formsOf(schema) {
  return variantsOf(schema).filter((variant) => variant.properties);
}

/** Lists the JSON types that a setting may have. */
export function typesOf(schema) {
  return [schema.type].flat();
}

/** Gives what stands for a binding's setting while the config leaves it out, if that is known. */
export function usualOf({ context, path, schema }) {
  const usual = context.usualValue(path) ?? schema.default;
  const isEmpty = typeof usual === "object" && Object.keys(usual ?? {}).length === 0;
  return isEmpty ? null : usual;
}

/** Gives the key of a form that a lone value stands for. */
export function firstKey(form) {
  return Object.keys(form.properties)[0];
}

/** Gives a value as a mapping. A lone value goes under `bareKey`, unless it only says yes or no. */
export function asMapping(value, bareKey) {
  if (isMapping(value)) return value;
  return value == null || normaliseBoolean(value) ? {} : { [bareKey]: value };
}

/** Finds what a menu within an entry has picked, such as a sheet's process. */
function innerEntryOf(entry, sectionKeys) {
  const { key, entries } = entry.menu;
  const entryNamed = (name) => entries.find(({ title }) => isSameName(title, name));
  return entryNamed(lookUp(sectionKeys, key)) ?? entryNamed(entry.properties[key].default);
}

/** Gives an entry's own properties, and those of the one inner entry that is in use. */
function propertiesWith(entry, innerEntry) {
  const isInnerKey = (key) => entry.menu.entries.some(({ properties }) => key in properties);
  const outerProperties = Object.entries(entry.properties).filter(([key]) => !isInnerKey(key));
  return { ...Object.fromEntries(outerProperties), ...innerEntry.properties };
}

/** Gives the properties with one key marked to be chosen by picture, from among these names. */
function withChoices(properties, key, names) {
  return { ...properties, [key]: { ...properties[key], choices: names.map((name) => ({ name })) } };
}

/**
 * Gives the `properties` to show for a section, with those of the entry in use. A key with `choices` is chosen by
 * picture. `title` names that entry, and `entryId` changes whenever the properties do.
 */
export function sectionProperties(name, schema, entryName, sectionKeys) {
  const forms = formsOf(schema);
  const { properties } = forms[0];
  if (name === "tileset") return { properties: withChoices(properties, "name", properties.name.examples) };
  if (name === "grid") return { properties: withChoices(properties, "lattice", properties.lattice.enum) };
  if (forms.length === 1) return { properties };

  const entry = forms.find((form) => isSameName(form.title, entryName));
  const innerEntry = entry?.menu && innerEntryOf(entry, sectionKeys);
  const entryProperties = innerEntry ? propertiesWith(entry, innerEntry) : entry?.properties;
  const picker = {
    choices: forms.map((form) => ({ name: form.title, about: form.description })),
    description: entry?.description ?? schema.description,
  };
  return {
    properties: { ...entryProperties, [firstKey(forms[0])]: picker },
    title: entry?.title,
    entryId: [entry?.title, innerEntry?.title].join(" "),
  };
}
