// A class list, with a pupil to a line. Besides text or a file, it may be a list, or a mapping from names to levels.
import { isMapping, lookUp, normaliseName } from "../values.js";
import { tableControl } from "./table.js";

const FILE_DETAILS = [
  { key: "sheet", label: "Sheet", placeholder: "The only one" },
  { key: "name", label: "Column of names", placeholder: "Its heading" },
  { key: "name", place: 1, label: "Column of surnames", placeholder: "Its heading, if they are apart" },
  { key: "level", label: "Column of levels or groups", placeholder: "Its heading" },
];
/** A name, and perhaps a level after a comma. Any other line is a row of a pasted table. */
const PUPIL_LINE = /^(?<name>[^\t;,|]+)(?:,\s*(?<level>[^\t;,|]+)?)?$/;

/** Gives a list or a mapping as a list of `{name, level}`. */
function pupilsIn(value) {
  if (isMapping(value)) return Object.entries(value).map(([name, level]) => ({ name, level }));
  const asPupil = (item) =>
    isMapping(item) ? { name: lookUp(item, "name"), level: lookUp(item, "level") } : { name: item };
  return value.map(asPupil);
}

function asLines(value) {
  return pupilsIn(value).map(({ name, level }) => (level == null ? name : `${name}, ${level}`));
}

/** Keeps a list a list and a mapping a mapping, so that each pupil keeps their comments. */
function fromLines(lines, old, gradesByName) {
  if (old == null || typeof old === "string") return null;
  const pupils = lines.map((line) => line.trim().match(PUPIL_LINE)?.groups);
  if (!pupils.every(Boolean)) return null;

  // In a list that has no levels yet, what follows a comma may as well be a first name, or the next pupil.
  const hasLevels = pupilsIn(old).some(({ level }) => level != null);
  const isPlainLevel = (level) => /^[\d.]+$/.test(level) || Object.hasOwn(gradesByName, normaliseName(level));
  if (!hasLevels && pupils.some(({ level }) => level && !isPlainLevel(level))) return null;

  const byName = Object.fromEntries(pupils.map(({ name, level }) => [name.trim(), level ?? null]));
  const hasNoNameTwice = Object.keys(byName).length === pupils.length;
  if (isMapping(old) && hasNoNameTwice) return byName;
  return pupils.map(({ name, level }) => (level ? { name: name.trim(), level } : name.trim()));
}

/** Makes the control for a class list. */
export function namesControl(binding) {
  return tableControl(binding, {
    placeholder: "One name to a line\nAda\nBruno, 7",
    fileLabel: "Class list file",
    details: FILE_DETAILS,
    asLines,
    fromLines: (lines, old) => fromLines(lines, old, binding.context.catalogue.grades),
  });
}
