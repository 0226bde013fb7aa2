// Reading the config's JSON schema.
//
// A setting may take several shapes, listed under `anyOf`. Those that are mappings are called forms here. A section
// such as `style` has one form for each of its entries, whose `title` is the entry's name. The section's first key
// picks the entry, and a lone value stands for that key: `style: pipes` is `style: {name: pipes}`.
import { isMapping, isSameName, lookUp, normaliseBoolean } from "../values.js";

/** The sections that a layer or a chapter takes from the config, unless it has its own. */
export const INHERITED_SECTIONS = ["tileset", "grid", "generator", "style"];

const variantsOf = (schema) => schema.anyOf?.flatMap(variantsOf) ?? [schema];

/** Lists the shapes of a setting that are mappings. */
export function formsOf(schema) {
  return variantsOf(schema).filter((variant) => variant.properties);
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
 * picture. `entryId` changes whenever the properties do.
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
    entryId: [entry?.title, innerEntry?.title].join(" "),
  };
}
