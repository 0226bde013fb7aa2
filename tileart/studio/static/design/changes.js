// A control's change, `{setting, value, bare, replaces, spell}`. The server's `design/change` explains all but the last.
//
// A change is plain data, which is stored with the draft until the server has written it into the text. So it outlasts
// a reload or a stopped studio. Meanwhile the controls show the settings as they will be.
//
// A *spell* of typing lasts while one box has the focus. Each of its changes is made to the text as it was before the
// spell, so the spell is one step for Undo, and a half-typed value or a line that is cut and pasted leaves no trace.
import { INHERITED_SECTIONS, asMapping } from "./controls/schema.js";
import { lookUp, withKeys } from "./values.js";

/** The boxes that are typed in. */
export const TEXT_BOXES = "input:not([type=range], [type=color]), .field textarea";

/** Tells whether something that the browser has stored is a change. */
export function isChange(stored) {
  return Array.isArray(stored?.setting) && stored.setting.length > 0;
}

/** Tells whether two changes, of which the first may be missing, were typed for one setting in one spell. */
export function isSameSpell(first, second) {
  return Boolean(first?.spell) && first.spell === second.spell && String(first.setting) === String(second.setting);
}

/**
 * Gives a function that names the spell while a keystroke within `element` is being handled, and otherwise gives null.
 * `onEnd` hears when a spell is over.
 */
export function followTyping(element, onEnd) {
  let spell = null;
  let keystroke = null;

  function noteKeystroke(event) {
    if (!event.target.matches(TEXT_BOXES)) return;
    spell ??= crypto.randomUUID();
    keystroke = event;
  }

  function endSpell() {
    if (!spell) return;
    spell = null;
    // The focus may be leaving because the box is being replaced, which must finish first.
    queueMicrotask(onEnd);
  }

  element.addEventListener("input", noteKeystroke, { capture: true });
  element.addEventListener("focusout", endSpell);
  return () => (keystroke?.currentTarget ? spell : null); // an event has that only while it is handled
}

/** Gives the settings much as a change will leave them. `firstKeys` says what a section's lone value stands for. */
export function withChange(settings, { setting, value, bare }, firstKeys) {
  function changeWithin(data, depth) {
    if (depth === setting.length) return value;
    const key = setting[depth];
    const parentKey = setting[depth - 1];
    if (Number.isInteger(key)) {
      const hasItem = Array.isArray(data) && key < data.length;
      return hasItem ? data.with(key, changeWithin(data[key], depth + 1) ?? {}) : data;
    }
    const mapping = asMapping(data, firstKeys[parentKey] ?? bare);
    const isInherited = Number.isInteger(parentKey) && INHERITED_SECTIONS.includes(key);
    const inner = lookUp(mapping, key) ?? (isInherited ? lookUp(settings, key) : null);
    const changed = withKeys(mapping, { [key]: changeWithin(inner, depth + 1) });
    return Object.keys(changed).length ? changed : null;
  }
  return changeWithin(settings, 0) ?? {};
}
